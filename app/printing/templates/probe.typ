// Only people's own text, to learn whether some font has all of it.
#import "style.typ": own, read-data
#own((text: read-data().text, rtl: false))
