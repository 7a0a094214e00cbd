; passes: instcombine
; Without inbounds, an access outside the variable is defined, so it is never added.

define i32* @joined([4 x [2 x i32]]* %grid, i32 %i, i32 %j) {
  %row = getelementptr [4 x [2 x i32]], [4 x [2 x i32]]* %grid, i32 0, i32 %i
  %cell = getelementptr inbounds [2 x i32], [2 x i32]* %row, i32 0, i32 %j
  ret i32* %cell
}

define i32* @non_uniform([4 x [2 x i32]]* %grid, i32 %i, i32 %j) {
  %row = getelementptr [4 x [2 x i32]], [4 x [2 x i32]]* %grid, i32 0, i32 %i, !dx.nonuniform !0
  %cell = getelementptr [2 x i32], [2 x i32]* %row, i32 0, i32 %j
  ret i32* %cell
}

!0 = !{i32 1}

; expected:
; define i32* @joined([4 x [2 x i32]]* %grid, i32 %i, i32 %j) {
;   %1 = getelementptr [4 x [2 x i32]], [4 x [2 x i32]]* %grid, i32 0, i32 %i, i32 %j
;   ret i32* %1
; }
;
; define i32* @non_uniform([4 x [2 x i32]]* %grid, i32 %i, i32 %j) {
;   %row = getelementptr [4 x [2 x i32]], [4 x [2 x i32]]* %grid, i32 0, i32 %i, !dx.nonuniform !0
;   %cell = getelementptr [2 x i32], [2 x i32]* %row, i32 0, i32 %j
;   ret i32* %cell
; }
