; Multisampled textures that come as a parameter and out of a variable, and a plain one out of a variable.
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.Texture2DMS<float, 0>" = type { float }
%"class.Texture2D<float>" = type { float }

@samples = external constant %"class.Texture2DMS<float, 0>"
@plain = external constant [2 x %"class.Texture2D<float>"]

define void @fetch(%"class.Texture2DMS<float, 0>" %passed) {
  %kept = alloca %dx.types.Handle
  %keptPlain = alloca %dx.types.Handle
  %first = call %dx.types.Handle @"dx.op.createHandleForLib.class.Texture2DMS<float, 0>"(i32 160, %"class.Texture2DMS<float, 0>" %passed)
  %a = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %first, i32 1, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)

  %object = load %"class.Texture2DMS<float, 0>", %"class.Texture2DMS<float, 0>"* @samples
  %made = call %dx.types.Handle @"dx.op.createHandleForLib.class.Texture2DMS<float, 0>"(i32 160, %"class.Texture2DMS<float, 0>" %object)
  store %dx.types.Handle %made, %dx.types.Handle* %kept
  %second = load %dx.types.Handle, %dx.types.Handle* %kept
  %b = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %second, i32 2, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)

  %plainObject = load %"class.Texture2D<float>", %"class.Texture2D<float>"* getelementptr ([2 x %"class.Texture2D<float>"], [2 x %"class.Texture2D<float>"]* @plain, i32 0, i32 1)
  %madePlain = call %dx.types.Handle @"dx.op.createHandleForLib.class.Texture2D<float>"(i32 160, %"class.Texture2D<float>" %plainObject)
  %c = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %madePlain, i32 4, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)
  store %dx.types.Handle %madePlain, %dx.types.Handle* %keptPlain
  %third = load %dx.types.Handle, %dx.types.Handle* %keptPlain
  %d = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %third, i32 5, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)
  ret void
}

declare %dx.types.Handle @"dx.op.createHandleForLib.class.Texture2DMS<float, 0>"(i32, %"class.Texture2DMS<float, 0>")
declare %dx.types.Handle @"dx.op.createHandleForLib.class.Texture2D<float>"(i32, %"class.Texture2D<float>")
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!7}

!0 = !{i32 1, i32 5}
!1 = !{!"lib", i32 6, i32 5}
!2 = !{!3, null, null, null}
!3 = !{!4, !5}
!4 = !{i32 0, %"class.Texture2DMS<float, 0>"* @samples, !"samples", i32 0, i32 0, i32 1, i32 3, i32 0, !6}
!5 = !{i32 1, [2 x %"class.Texture2D<float>"]* @plain, !"plain", i32 0, i32 1, i32 2, i32 2, i32 0, !6}
!6 = !{i32 0, i32 9}
!7 = !{null, !"", null, !2, null}
