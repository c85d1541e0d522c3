// One copy of an exam.
#import "style.typ": *
#import "cover.typ": cover-page
#import "tasks.typ": tasks

#let data = read-data()
#show: pages.with(data, qr: data.copy.qr)
#cover-page(data)
#tasks(data)
// An even number of pages lets the next copy start on a sheet of its own.
#context if calc.odd(here().page()) {
  page(align(center, small[This page is for rough work.]))
}
