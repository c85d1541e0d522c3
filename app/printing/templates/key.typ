// The key of one copy, for staff.
#import "style.typ": *
#import "answers.typ": answers

#let data = read-data()
#show: pages.with(data, size: 9pt, banner: [*KEY* · ])
#set page(columns: 2)
#set columns(gutter: 7mm)
#small[
  Points are in brackets.
  #if data.keys.any(key => key.traps != ()) [
    A likely wrong answer shows the task’s score if its other parts are right.
    Its rows read “path taken ⇒ frontier”, with | between them.
  ]
]
#for key in data.keys { answers(key, 0.5pt) }
