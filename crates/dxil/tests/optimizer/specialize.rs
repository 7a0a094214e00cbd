//! A specialized shader, given a buffer of junk in place of the fixed members, computes what the original computes
//! from their values. The offsets here are those of DXC's listing.

use dxil::container::DebugInput;
use dxil::exec::{BufferView, Descriptor, Layout, Machine, Options, Resources, Slot};
use dxil::shader::{Binding, ResourceClass, Shader};
use dxil::{Assignment, Error};

const CS_6_0: &[u8] = include_bytes!("../fixtures/specialize/cs_6_0.dxil");
const NATIVE: &[u8] = include_bytes!("../fixtures/specialize/cs_6_7.dxil");
const LIB_6_3: &[u8] = include_bytes!("../fixtures/specialize/lib_6_3.dxil");
const LIB_6_6: &[u8] = include_bytes!("../fixtures/specialize/lib_6_6.dxil");
const STRIPPED: &[u8] = include_bytes!("../fixtures/specialize/stripped.dxil");
const REFLECTED: [&[u8]; 4] = [CS_6_0, NATIVE, LIB_6_3, LIB_6_6];

/// The register and space of each buffer.
type Buffer = (u32, u32);
const SETTINGS: Buffer = (0, 0);
const MATERIAL: Buffer = (1, 2);
const LAYERS: [Buffer; 3] = [(4, 0), (5, 0), (6, 0)];

/// Bytes at an offset of a buffer.
type Patch = (Buffer, usize, Vec<u8>);

fn floats(buffer: Buffer, values: &[(usize, f32)]) -> Vec<Patch> {
    values.iter().map(|&(offset, value)| (buffer, offset, value.to_le_bytes().into())).collect()
}

fn ints(buffer: Buffer, values: &[(usize, i32)]) -> Vec<Patch> {
    values.iter().map(|&(offset, value)| (buffer, offset, value.to_le_bytes().into())).collect()
}

fn load(container: &[u8]) -> Shader {
    dxil::load(container, DebugInput::Embedded).unwrap().into_shader()
}

fn specialize(container: &[u8], assignments: &str) -> Result<Vec<u8>, Error> {
    dxil::specialize(container, &assignments.split(';').map(str::parse).collect::<Result<Vec<Assignment>, _>>()?)
}

/// The output for buffers that hold small, distinct floats, but for two taps and the patches.
fn run(shader: &Shader, patches: &[Patch]) -> Vec<f32> {
    let mut resources = Resources::default();
    for buffer @ (register, space) in [SETTINGS, MATERIAL].into_iter().chain(LAYERS) {
        let mut bytes: Vec<u8> = (0..128).flat_map(|word| ((word + 3 * register) as f32 / 4.0).to_le_bytes()).collect();
        for (_, offset, patch) in ints(SETTINGS, &[(0, 2)]).iter().chain(patches).filter(|patch| patch.0 == buffer) {
            bytes[*offset..][..patch.len()].copy_from_slice(patch);
        }
        let view = BufferView::new(resources.add_buffer(bytes), Layout::Raw);
        resources.bind(Slot::Register { class: ResourceClass::CBuffer, space, register }, Descriptor::Buffer(view));
    }
    let output = resources.add_buffer(vec![0; 512]);
    let u0 = Slot::Register { class: ResourceClass::Uav, space: 0, register: 0 };
    resources.bind(u0, Descriptor::Buffer(BufferView::new(output, Layout::Structured(4))));
    let mut machine = Machine::new(shader, &shader.facts.entry_points[0], &Options::default()).unwrap();
    machine.dispatch(&mut resources, [1, 1, 1]).unwrap();
    resources[output].as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

fn bindings(shader: &Shader) -> Vec<(ResourceClass, Binding)> {
    shader.facts.resources.iter().map(|resource| (resource.properties.class, resource.binding)).collect()
}

#[track_caller]
fn check(containers: &[&[u8]], assignments: &str, patches: &[Patch]) {
    let agree = |a: &[f32], b: &[f32]| a.iter().zip(b).all(|(a, b)| (a - b).abs() <= a.abs() * 1e-6);
    for (position, container) in containers.iter().enumerate() {
        let (original, special) = (load(container), load(&specialize(container, assignments).unwrap()));
        let (expected, actual) = (run(&original, patches), run(&special, &[]));
        assert!(!agree(&expected, &run(&original, &[])), "shader {position}: the values make no difference");
        assert!(agree(&expected, &actual), "shader {position}:\n{expected:?}\n{actual:?}");
        assert_eq!(bindings(&special), bindings(&original));
    }
}

fn listing(container: &[u8], assignments: &str) -> String {
    dxil::disassemble(&specialize(container, assignments).unwrap(), None).unwrap()
}

#[test]
fn scalars_and_vectors() {
    let patches = [ints(SETTINGS, &[(0, 3), (4, 0), (8, -7)]), floats(SETTINGS, &[(12, 0.5)])].concat();
    check(&REFLECTED, "taps=3;mirrored=false;bias=-7;Settings.scale=0.5f", &patches);
    check(&REFLECTED, "tint={1, 2, 3}", &floats(SETTINGS, &[(16, 1.0), (20, 2.0), (24, 3.0)]));
    check(&REFLECTED, "tint.y=9;tint[2]=8", &floats(SETTINGS, &[(20, 9.0), (24, 8.0)]));
}

#[test]
fn matrices_are_given_row_by_row() {
    let values =
        |offsets: [usize; 6]| floats(SETTINGS, &offsets.into_iter().zip([1., 2., 3., 4., 5., 6.]).collect::<Vec<_>>());
    check(&REFLECTED, "rows=1,2,3,4,5,6", &values([32, 36, 40, 48, 52, 56]));
    check(&REFLECTED, "columns=1,2,3,4,5,6", &values([64, 80, 96, 68, 84, 100]));
    check(&REFLECTED, "columns[1][0]=7", &floats(SETTINGS, &[(68, 7.0)]));
    check(&[STRIPPED], "b0+32:row_major float2x3=1,2,3,4,5,6", &values([32, 36, 40, 48, 52, 56]));
    check(&[STRIPPED], "b0+64:float2x3=1,2,3,4,5,6", &values([64, 80, 96, 68, 84, 100]));
}

#[test]
fn indexed_arrays() {
    let weights = floats(SETTINGS, &[(112, 1.0), (128, 2.0), (144, 4.0), (160, 8.0)]);
    check(&REFLECTED, "weights=1,2,4,8", &weights);
    check(&REFLECTED, "weights=1,2,4,8;taps=4", &[weights.clone(), ints(SETTINGS, &[(0, 4)])].concat());
    check(&[STRIPPED, CS_6_0], "b0+112:float[4]=1,2,4,8", &weights);
    check(&REFLECTED, "weights[1]=2", &weights[1..2]);
    check(&REFLECTED, "weights[0]=1;weights[3]=8", &[weights[0].clone(), weights[3].clone()]);
    check(&REFLECTED, "grid[1]=-1,-2,-3", &ints(SETTINGS, &[(320, -1), (336, -2), (352, -3)]));
}

#[test]
fn structs() {
    let second = [floats(SETTINGS, &[(228, 2.0), (244, 6.0), (260, 8.0)]), ints(SETTINGS, &[(236, 4)])].concat();
    check(&REFLECTED, "lights[1]=1,2,3, 4, 5,6,7,8", &second);
    check(&REFLECTED, "lights[0].range[1].y=-1", &floats(SETTINGS, &[(212, -1.0)]));
    check(&REFLECTED, "flags.first=5", &ints(SETTINGS, &[(416, 5)]));
}

#[test]
fn a_bit_field_leaves_its_neighbours() {
    let native = |assignments, before: i32, after: i32| {
        let special = load(&specialize(NATIVE, assignments).unwrap());
        let word = |bits| ints(SETTINGS, &[(416, 0), (420, bits)]);
        assert_eq!(run(&special, &word(before))[17], run(&load(NATIVE), &word(after))[17]);
    };
    native("flags.low=5", 3 << 3 | 2, 3 << 3 | 5);
    native("flags.high=-2", 3 << 3 | 2, 30 << 3 | 2);
}

#[test]
fn wide_and_narrow_types() {
    let double = |offset, value: f64| (SETTINGS, offset, value.to_le_bytes().to_vec());
    check(&REFLECTED, "wide=1.5,0,0.25", &[double(368, 1.5), double(384, 0.25)]);
    check(&REFLECTED, "wide_columns=1,2,3,4,5,6", &[double(480, 6.0)]);
    check(&REFLECTED, "big=0x700000001", &ints(SETTINGS, &[(392, 1), (396, 7)]));
    let minimum = [floats(SETTINGS, &[(404, 2.0), (408, 0.5)]), ints(SETTINGS, &[(412, -3)])].concat();
    check(&[CS_6_0, LIB_6_3, LIB_6_6], "small=1,2,0.5;step=-3", &minimum);
    check(&[STRIPPED], "b0+400:min16float3=1,2,0.5;b0+412:min16int=-3", &minimum);
    check(&[NATIVE], "small=1,2,0.5;step=-3", &[(SETTINGS, 402, vec![0, 0x40, 0, 0x38, 0xfd, 0xff])]);
}

#[test]
fn templates_and_arrays_of_buffers() {
    check(&REFLECTED, "material.taps=6", &ints(MATERIAL, &[(16, 6)]));
    check(&[STRIPPED, NATIVE, LIB_6_6], "b1,space2+16:uint=6", &ints(MATERIAL, &[(16, 6)]));
    let layers =
        [floats(LAYERS[1], &[(0, -1.0)]), ints(LAYERS[1], &[(16, 5)]), floats(LAYERS[2], &[(0, -2.0)])].concat();
    check(&REFLECTED, "layers[1]=-1,0,0,0,5;layers[2].tint.x=-2", &layers);
    check(&[STRIPPED], "b5+0:float=-1;b5+16:uint=5;b6+0:float=-2", &layers);
}

#[test]
fn bindings_stay_when_nothing_reads_them() {
    check(&REFLECTED, "material=0,0,0,1,2", &[floats(MATERIAL, &[(12, 1.0)]), ints(MATERIAL, &[(16, 2)])].concat());
}

#[test]
fn only_computed_rows_cost_a_table() {
    let loads = |text: &str| text.matches("call %dx.types.CBufRet").count();
    let (unrolled, tabled) = (listing(CS_6_0, "taps=2"), listing(CS_6_0, "taps=2;weights=1,2,4,8"));
    assert!(!unrolled.contains(" phi ") && !unrolled.contains("fixed.table"), "{unrolled}");
    assert!(tabled.contains("constant [4 x float] [float 1.000000e+00, float 2.000000e+00, float 4.0"), "{tabled}");
    assert_eq!(loads(&tabled), loads(&unrolled) - 3, "{tabled}");
}

#[test]
fn mistakes_get_advice() {
    let cases = [
        (CS_6_0, "tap=1", "cannot set `tap`: no constant buffer has a member `tap`; did you mean `taps`?"),
        (CS_6_0, "lights[0].knd=1", "did you mean `kind`?"),
        (CS_6_0, "material.zzzzzz=1", "there are tint, taps"),
        (CS_6_0, "layers.taps=1", "choose one, as in `layers[0]`"),
        (CS_6_0, "layers[3].taps=1", "only 3 buffers"),
        (CS_6_0, "weights[4]=1", "index 4 is out of range; the last is 3"),
        (CS_6_0, "tint.w=1", "index 3 is out of range"),
        (CS_6_0, "tint=1,2", "it takes 3 values, not 2"),
        (CS_6_0, "taps=", "it takes 1 value, not 0"),
        (CS_6_0, "taps=-1", "from 0 to 4294967295"),
        (CS_6_0, "bias=1.5", "whole number from -2147483648 to 2147483647"),
        (CS_6_0, "mirrored=2", "true, false, 1 or 0"),
        (CS_6_0, "scale=1e39", "too large for a 32-bit float"),
        (NATIVE, "small.x=70000", "too large for a 16-bit float"),
        (NATIVE, "flags.low=8", "from 0 to 7"),
        (CS_6_0, "weights[=1", "a name looks like"),
        (STRIPPED, "taps=1", "reflection is stripped"),
        (STRIPPED, "b0+16=1", "a place looks like"),
        (STRIPPED, "b0+16:flaot=1", "did you mean `float`?"),
        (STRIPPED, "b0+2:uint=1", "multiple of 4"),
        (STRIPPED, "b0+8:float3=1,2,3", "multiple of 16"),
        (STRIPPED, "b0+480:float4=1,2,3,4", "end at byte 496, but the buffer has 488"),
        (STRIPPED, "b0+0:float[4000000000][4000000000]=1", "the buffer has 488"),
        (STRIPPED, "b1+0:uint=1", "the shader has b0,space0 and b1,space2 and b4,space0"),
    ];
    for (container, assignment, advice) in cases {
        let message = specialize(container, assignment).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains(advice), "{assignment}: {message}");
    }
}
