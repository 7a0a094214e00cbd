; passes: internalize,internalize-public-api-list=listed;shade

@counter = global i32 0
@imported = external global i32

define void @helper() {
  ret void
}

define void @listed() {
  ret void
}

define void @"\01?shade@@YAXXZ"() {
  ret void
}

; expected:
; @counter = internal global i32 0
; @imported = external global i32
;
; define internal void @helper() {
;   ret void
; }
;
; define void @listed() {
;   ret void
; }
;
; define void @"\01?shade@@YAXXZ"() {
;   ret void
; }
