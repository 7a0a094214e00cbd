use super::*;

const SHADERS: &str = "Shaders: [{Stage: Compute, Entry: main}]\n";

fn parse(rest: &str) -> Result<Pipeline, FileError> {
    Pipeline::parse(&format!("{SHADERS}{rest}"))
}

fn values(format: &str, data: &str) -> Vec<u64> {
    let buffer = &parse(&format!("Buffers: [{{Name: A, Format: {format}, {data}}}]")).unwrap().buffers[0];
    buffer.format.values(&buffer.data[0]).collect()
}

/// Whether `actual` passes for `expected` under a rule, and the report.
fn judge(format: &str, expected: &str, actual: &str, rule: &str) -> (bool, String) {
    let pipeline = parse(&format!(
        "Buffers: [{{Name: Want, Format: {format}, Data: [{expected}]}}, {{Name: Have, Format: {format}, Data: [{actual}]}}]\n\
         Results: [{{Result: R, Actual: Have, Expected: Want, Rule: {rule}}}]"
    ))
    .unwrap();
    let verdict = pipeline.expectations[0].judge(&pipeline.buffers);
    (verdict.passed(), verdict.to_string())
}

#[test]
fn numbers_are_read_as_llvm_reads_them() {
    assert_eq!(values("Int16", "Data: [-2, 0x1F, 0b11, 010,, 0]"), [0xfffe, 31, 3, 8, 0]);
    assert_eq!(values("Float32", "Data: [.5, -0x1.8p1, -Inf, 0x1p-149]"), [0x3f00_0000, 0xc040_0000, 0xff80_0000, 1]);
    assert_eq!(values("Float64", "Data: [0x0.fffffffffffffp-1022]"), [(1 << 52) - 1]);
    assert_eq!(values("Hex16", "FillSize: 4, FillValue: 0xBEEF"), [0xbeef; 2]);
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let clean =
        format!("---\n{SHADERS}Buffers:\n  - Name: A\n    Format: Int32\n    Data: [1,\n    2\n    ]\n...\n#--- end\n");
    let saved = format!("\u{feff}{}", clean.replace("    2", "\t2").replace('\n', "\r\n"));
    assert_eq!(Pipeline::parse(&saved).unwrap().buffers, Pipeline::parse(&clean).unwrap().buffers);
}

#[test]
fn errors_give_place_cause_and_advice() {
    let buffer = |keys: &str| format!("Buffers:\n- {{Name: Data1, {keys}}}\n");
    let bound =
        |resources: &str| buffer("Format: Int32, Data: [1]") + &format!("DescriptorSets:\n- Resources: [{resources}]");
    for (text, expected) in [
        ("Bufers: []".to_owned(), "2:1: unknown key 'Bufers'; did you mean 'Buffers'?"),
        ("Buffers: []\nBuffers: []".to_owned(), "3:1: 'Buffers' is given twice"),
        (buffer("Format: uint32"), "3:25: unknown format 'uint32'; did you mean 'UInt32'?"),
        (buffer("Format: Int32"), "3:3: 'Data' is missing"),
        (buffer("Format: UInt16, Data: [1.5]"), "3:40: expected an integer from 0 to 65535, found '1.5'"),
        (buffer("Format: Float16, Data: [1.5]"), "3:41: a Float16 is written as its bits, such as 0x3C00 for 1"),
        (
            buffer("Format: Hex8, FillSize: 9999, ArraySize: 999999"),
            "3:3: the buffers exceed the limit of 1073741824 bytes",
        ),
        (bound("{Name: Data, Kind: Buffer, HeapIndex: 0}"), "5:22: unknown buffer 'Data'; did you mean 'Data1'?"),
        (
            bound("{Name: Data1, Kind: Texture2D, HeapIndex: 0}"),
            "3:3: 'Data1' is used as an image, so it needs OutputProps",
        ),
        (bound("{Name: Data1, Kind: Buffer}"), "5:15: a resource has either a DirectXBinding or a HeapIndex"),
    ] {
        assert_eq!(parse(&text).unwrap_err().to_string(), expected);
    }
    let tessellation = Pipeline::parse("Shaders:\n- {Stage: Vertex, Entry: a}\n- {Stage: Hull, Entry: b}");
    assert_eq!(tessellation.unwrap_err().to_string(), "3:3: tessellation pipelines are not supported yet");
}

#[test]
fn rules_accept_just_what_they_should() {
    const ULP: &str = "BufferFloatULP, ULPT: 1";
    for (format, expected, actual, rule, passes) in [
        ("Float32", "0", "-0", "BufferExact", false),
        ("Int32", "1, 2", "1", "BufferExact", false),
        ("Float32", "0, nan, 1", "-0, -nan, 0x1.000002p0", ULP, true),
        ("Float32", "1", "0x1.000004p0", ULP, false),
        ("Float32", "1", "nan", ULP, false),
        ("Float32", "-1e-40", "-0", ULP, true),
        ("Float32", "-1e-40", "0", ULP, false),
        ("Float32", "1e-40", "0", "BufferFloatULP, ULPT: 1, DenormMode: Preserve", false),
        ("Float16", "0x0010", "0", ULP, false),
        ("Float64", "0", "-1e-9", "BufferFloatULP, ULPT: 1, ZeroTolerance: 1e-8", true),
        ("Float32", "1, inf", "1.25, inf", "BufferFloatEpsilon, Epsilon: 0.5", true),
        ("Float32", "1", "1.5", "BufferFloatEpsilon, Epsilon: 0.5", false),
    ] {
        assert_eq!(judge(format, expected, actual, rule).0, passes, "{expected} and {actual} under {rule}");
    }
}

#[test]
fn mismatches_stand_side_by_side() {
    let report = judge("Float32", "1, 2.5, 3", "1, 2, 3", "BufferExact").1;
    let table = "1 of 3 values differ:\n  value  Want              Have\n  [1]    2.5 (0x40200000)  2.0 (0x40000000)\n";
    assert!(report.starts_with("Test failed: R\n") && report.ends_with(table), "{report}");
}

#[test]
fn a_listing_wraps_as_llvms_does_and_reads_back() {
    let pipeline =
        parse("Buffers: [{Name: \"it's: A\", Format: Float32, Stride: 8, FillSize: 24, FillValue: 1.5e10}]").unwrap();
    let listing = Listing(pipeline.buffers()).to_string();
    let data = "    Data:            [ 1.5e+10, 1.5e+10, 1.5e+10, 1.5e+10, 1.5e+10, 1.5e+10 ]\n";
    assert!(listing.contains(data), "{listing}");
    let read = &parse(&listing["---\n".len()..]).unwrap().buffers[0];
    assert_eq!((&read.name, &read.data), (&pipeline.buffers[0].name, &pipeline.buffers[0].data));

    let longer = parse("Buffers: [{Name: A, Format: Hex32, FillSize: 20, FillValue: 0xABCDEF01}]").unwrap();
    assert!(Listing(longer.buffers()).to_string().contains(&format!("0xABCDEF01, \n{:23}0xABCDEF01 ]\n", "")));
}

#[test]
fn an_image_keeps_sixteen_bits_and_clamps() {
    let text = "Buffers: [{Name: A, Format: Float32, Channels: 2, Data: [0.5, 2], OutputProps: {Width: 1, Height: 1, Depth: 1}}]";
    let file = parse(text).unwrap().buffers[0].to_png().unwrap();
    let mut pixel = [0; 6];
    png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap().next_frame(&mut pixel).unwrap();
    assert_eq!(pixel, [0x80, 0, 0xff, 0xff, 0, 0]);
}
