use super::*;

fn single(op: DxOp, args: &[f32]) -> u32 {
    let args: Vec<u64> = args.iter().map(|arg| arg.to_bits().into()).collect();
    evaluate(op, Scalar::F32, &args).unwrap() as u32
}

#[test]
fn minimum_maximum_and_saturate_prefer_numbers_and_order_zeros() {
    for (op, a, b, expected) in [
        (DxOp::FMin, f32::NAN, 2.0, 2.0f32),
        (DxOp::FMax, f32::NAN, -2.0, -2.0),
        (DxOp::FMin, 0.0, -0.0, -0.0),
        (DxOp::FMax, 0.0, -0.0, 0.0),
        (DxOp::FMin, 1.0, 3.0, 1.0),
    ] {
        assert_eq!([single(op, &[a, b]), single(op, &[b, a])], [expected.to_bits(); 2], "{op:?} {a} {b}");
    }
    for (x, expected) in [(f32::NAN, 0.0f32), (-0.0, 0.0), (0.25, 0.25), (f32::INFINITY, 1.0)] {
        assert_eq!(single(DxOp::Saturate, &[x]), expected.to_bits());
    }
}

#[test]
fn edges_of_float_functions() {
    assert_eq!(single(DxOp::Frc, &[-1e-20]), 1f32.next_down().to_bits());
    assert_eq!(single(DxOp::RoundNe, &[2.5]), 2f32.to_bits());
    assert_eq!(single(DxOp::Sqrt, &[-1.0]), 0x7fc0_0000);
    assert_eq!(single(DxOp::Exp, &[3.0]), 8f32.to_bits());
    assert_eq!(evaluate(DxOp::IsNormal, Scalar::F16, &[1]), Some(0));
}

#[test]
fn mad_is_not_fused() {
    let x = 1.0 + f32::EPSILON;
    assert_eq!(single(DxOp::FMad, &[x, x, -(x * x)]), 0);
}

#[test]
fn f32tof16_truncates() {
    for (x, expected) in [(1.0009, 0x3c00), (-1e9, 0xfbff), (f32::INFINITY, 0x7c00), (f32::NAN, 0x7e00)] {
        assert_eq!(single(DxOp::LegacyF32ToF16, &[x]), expected);
    }
}

#[test]
fn bit_operations() {
    let none = u64::from(u32::MAX);
    let cases: [(DxOp, u8, &[u64], u64); 12] = [
        (DxOp::Bfrev, 32, &[0x1234_5678], 0x1e6a_2c48),
        (DxOp::FirstbitHi, 32, &[0x1000_0000], 3),
        (DxOp::FirstbitHi, 16, &[1], 15),
        (DxOp::FirstbitSHi, 64, &[u64::MAX], none),
        (DxOp::FirstbitLo, 32, &[0], none),
        (DxOp::Ibfe, 32, &[4, 4, 0xf0], none),
        (DxOp::Ibfe, 32, &[8, 28, 0x8000_0000], 0xffff_fff8),
        (DxOp::Ubfe, 32, &[32, 0, 5], 0),
        (DxOp::Bfi, 32, &[4, 8, 0xab, 0xffff], 0xfbff),
        (DxOp::Msad, 32, &[0x0005_0001, 0xff02_ff03, 10], 15),
        (DxOp::Dot4AddI8Packed, 32, &[1, 0xff02, 0x0302], 2),
        (DxOp::Pack4x8, 16, &[1, 0xffff, 300, 7, 0], 0x0007_ff00),
    ];
    for (op, bits, args, expected) in cases {
        assert_eq!(evaluate(op, Scalar::Int(bits), args), Some(expected), "{op:?}");
    }
}

#[test]
fn several_results() {
    assert_eq!(evaluate_struct(DxOp::IMul, I32, &[0xffff_ffff, 2]), Some([0xffff_ffff, 0xffff_fffe, 0, 0]));
    assert_eq!(evaluate_struct(DxOp::UAddc, I32, &[0xffff_ffff, 2]), Some([1, 1, 0, 0]));
    assert_eq!(evaluate_struct(DxOp::Unpack4x8, Scalar::Int(16), &[1, 0x0180]), Some([0xff80, 1, 0, 0]));
}
