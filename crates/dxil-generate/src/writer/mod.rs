//! Writing a random shader, as a front end would for a random program of structured statements.
//!
//! Each function keeps a checksum that its statements mix their results into, and a few variables. The entry point
//! stores them all when it returns, so nearly every wrong value shows.

mod buffers;
mod fast_floats;
mod floats;
mod flow;
mod functions;
mod idioms;
mod integers;
mod lanes;
mod loops;
mod memory;
mod statements;
mod symbols;
mod textbook_loops;
mod values;
mod vectors;

use dxil_analysis::Settings;
use dxil_ir::{Builder, Const, Context, Emit, Func, InstData, Meta, Type, Value};
use dxil_shader::{
    ComponentType, EntryPoint, Facts, Interpolation, Shader, ShaderFlags, SignatureElement, Stage, Version,
};

use self::flow::{Scope, Together};
use self::loops::OpenLoop;
use self::statements::Statement;
use crate::dice::{Dice, Purpose};
use crate::interface::{Buffer, OUTPUT_COLUMNS, OUTPUT_ROWS, THREADS};

/// What holds for a whole shader. Each has only some of the features, so that those it has meet often.
struct Style {
    stage: Stage,
    /// Shader model 6.9, with vectors and annotated handles, rather than 6.5.
    is_modern: bool,
    /// Whether the passes will leave floats alone, so that any float may be marked `fast`.
    strict_float: bool,
    uses_lanes: bool,
    /// The kinds of statement, each as often as it should be chosen.
    statements: &'static [Statement],
    /// The most levels that an expression has.
    depth: u32,
    denormal_mode: Option<&'static str>,
    /// The integer type that it has besides `i32`.
    integer: Type,
    float: Type,
}

/// Writes one function.
struct Writer<'a> {
    build: Builder<'a>,
    dice: &'a Dice,
    style: &'a Style,
    facts: &'a Facts,
    /// The addresses of the static variables and constant tables.
    globals: &'a [Const],
    callees: &'a [Func],
    /// The type of its result; void for the entry point.
    result: Type,
    /// The thread's number, from zero.
    thread: Value,
    handles: [Option<Value>; Buffer::ALL.len()],
    scope: Scope,
    /// Who runs the current statement together, were it not for early returns.
    together: Together,
    /// Who has not been parted by one of those.
    remaining: Together,
    loops: Vec<OpenLoop>,
    /// How many more statements it may have.
    budget: u32,
}

impl<'a> Emit<'a> for Writer<'a> {
    fn builder(&mut self) -> &mut Builder<'a> {
        &mut self.build
    }

    fn emit(&mut self, data: InstData, operands: &[Value]) -> Value {
        self.build.emit(data, operands)
    }
}

impl Writer<'_> {
    fn cx(&mut self) -> &mut Context {
        self.build.cx
    }

    fn attach(&mut self, inst: Value, kind: &str, node: Meta) {
        let (Builder { cx, body, .. }, Some(inst)) = (&mut self.build, inst.as_inst()) else { return };
        let extras = cx.extras.with_attachment(body[inst].extras, cx.metadata.attachment_kind(kind), Some(node));
        body.set_data(inst, InstData { extras, ..body[inst] });
    }

    fn number_node(&mut self, number: u32) -> Meta {
        let number = self.cx().u32(number);
        self.cx().metadata.value(number)
    }
}

pub(crate) fn write(seed: u64, settings: Settings) -> Shader {
    let dice = Dice::new(seed, Purpose::Code);
    let (statements, depth) = dice.pick(&statements::THEMES);
    let style = Style {
        stage: match dice.below(4) {
            0 => Stage::Pixel,
            // Only these statements write outputs.
            1 if statements.contains(&Statement::Idiom) => Stage::Vertex,
            _ => Stage::Compute,
        },
        is_modern: dice.one_in(3),
        strict_float: settings.strict_float,
        uses_lanes: statements.contains(&Statement::Lanes),
        statements,
        depth,
        denormal_mode: dice.pick(&[None, Some("any"), Some("preserve"), Some("ftz")]),
        integer: dice.pick(&[Type::I16, Type::I32, Type::I64]),
        float: dice.pick(&[Type::F16, Type::F32, Type::F32, Type::F32, Type::F64]),
    };
    let mut module = Shader::with_16_bit_types(style.stage, Version::new(6, 5)).module;

    let mut facts = facts(&mut module.cx, &style);
    let globals = memory::declare_globals(&mut module.cx, &dice, &style);
    let main = functions::write_all(&mut module, &dice, &style, &facts, &globals);
    symbols::vary(&mut module, &dice, main);
    facts.entry_points[0].function = Some(main);
    facts.flags.set(ShaderFlags::DISABLE_OPTIMIZATIONS, dice.one_in(8));
    Shader { module, facts }
}

/// All but the function of the entry point.
fn facts(cx: &mut Context, style: &Style) -> Facts {
    let mut entry = EntryPoint::new("main", None, style.stage);
    if style.stage != Stage::Compute {
        entry.signatures.input.push(SignatureElement {
            name: "NUMBER".into(),
            indices: vec![0],
            component_type: ComponentType::F32,
            interpolation: if style.stage == Stage::Pixel { Interpolation::Linear } else { Interpolation::Undefined },
            rows: 1,
            columns: 1,
            start_row: Some(0),
            start_column: Some(0),
            ..SignatureElement::default()
        });
    } else {
        entry.threads = Some([THREADS, 1, 1]);
    }
    if style.stage == Stage::Vertex {
        entry.signatures.output.push(SignatureElement {
            name: "VALUE".into(),
            indices: (0..OUTPUT_ROWS).collect(),
            interpolation: Interpolation::Constant,
            component_type: ComponentType::U32,
            rows: OUTPUT_ROWS,
            columns: OUTPUT_COLUMNS,
            start_row: Some(0),
            start_column: Some(0),
            ..SignatureElement::default()
        });
    }
    let mut facts = Facts::new(style.stage, Version::new(6, if style.is_modern { 9 } else { 5 }));
    facts.flags = ShaderFlags::NATIVE_LOW_PRECISION;
    facts.entry_points.push(entry);
    for buffer in Buffer::ALL {
        facts.resources[buffer.properties().class].push(buffer.declare(cx));
    }
    facts
}
