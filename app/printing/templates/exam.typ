// One copy of an exam.
#import "style.typ": *
#import "cover.typ": cover-page
#import "tasks.typ": tasks

#let data = read-data()
#set page(background: context if query(<end>).any(end => end.location().page() < here().page()) {
  small[This page is for rough work.]
})
#show: pages.with(data, qr: data.copy.qr)
#cover-page(data.cover, data.copy, data.large)
#tasks(data.tasks)
#metadata(none)<end>
// An even number of pages lets the next copy start on a sheet of its own.
#pagebreak(to: "odd", weak: true)
