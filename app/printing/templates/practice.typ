// A practice quiz, with any solutions on pages of their own after the questions.
#import "style.typ": *
#import "answers.typ": answers
#import "cover.typ": cover-page
#import "tasks.typ": tasks

#let data = read-data()
#show: pages.with(data)
#if data.tasks.len() > 1 { cover-page(data.cover, data.copy, data.large) }
#tasks(data.tasks)
#if data.keys != () {
  set page(columns: if data.large or data.keys.len() == 1 { 1 } else { 2 })
  text(1.5em)[*Solutions*]
  for key in data.keys { answers(key) }
}
