// The key of one copy. It is for staff, so never in large print.
#import "style.typ": *
#import "answers.typ": answers

#let data = read-data()
#set page(columns: 2)
#set columns(gutter: 7mm)
#show: pages.with(data + (size: 9), banner: [*KEY* · ])
#small[
  Points are in brackets.
  #if data.keys.any(key => key.traps != ()) [
    A likely wrong answer is shown from its first wrong row, as “path taken ⇒ frontier”,
    with the task’s score if the other parts are right.
  ]
]
#for key in data.keys { answers(key) }
