//! The `Results` of a pipeline file: comparisons of one buffer with another.

use std::fmt::{self, Display};

use dxil_ir::Scalar;

use super::yaml::{Fields, Node, Result};
use super::{Buffer, print};
use crate::scalars::little_endian;

/// When two values agree. Under both float rules, equal numbers agree, and so do any two NaNs.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    Exact,
    /// At most `ulps` floats apart; or, if either is within `zero_tolerance` of zero, within that of each other.
    Ulp {
        ulps: u32,
        zero_tolerance: f64,
    },
    /// Less than this apart.
    Epsilon(f64),
}

type ReadRule = fn(Fields) -> Result<Rule>;

const RULES: &[(&str, ReadRule)] = &[
    ("BufferExact", |_| Ok(Rule::Exact)),
    ("BufferFloatULP", |fields| {
        let zero_tolerance = fields.optional("ZeroTolerance", Node::f64)?.unwrap_or(0.0);
        Ok(Rule::Ulp { ulps: fields.require("ULPT")?.u32()?, zero_tolerance })
    }),
    ("BufferFloatEpsilon", |fields| Ok(Rule::Epsilon(fields.require("Epsilon")?.f64()?))),
];

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    name: String,
    rule: Rule,
    /// Whether a zero will do for a subnormal number of its sign.
    may_flush: bool,
    actual: usize,
    expected: usize,
}

impl Expectation {
    pub fn read(node: &Node, buffers: &[Buffer]) -> Result<Self> {
        let fields =
            node.fields(&["Result", "Rule", "Actual", "Expected", "ULPT", "ZeroTolerance", "Epsilon", "DenormMode"])?;
        let rule_name = fields.require("Rule")?;
        let rule = rule_name.keyword("rule", RULES)?(fields)?;
        let foreign_keys: &[_] = match rule {
            Rule::Exact => &["ULPT", "ZeroTolerance", "Epsilon", "DenormMode"],
            Rule::Ulp { .. } => &["Epsilon"],
            Rule::Epsilon(_) => &["ULPT", "ZeroTolerance"],
        };
        if let Some((key, value)) = foreign_keys.iter().find_map(|key| Some((key, fields.get(key)?))) {
            return Err(value.error(format_args!("{} takes no {key}", rule_name.name()?)));
        }
        let actual = Buffer::find(buffers, fields.require("Actual")?)?;
        let expected = Buffer::find(buffers, fields.require("Expected")?)?;
        let [left, right] = [actual, expected].map(|buffer| buffers[buffer].format);
        if rule != Rule::Exact && (left.scalar() != right.scalar() || !left.scalar().is_float()) {
            let formats = format!("{} and {}", left.name(), right.name());
            return Err(rule_name.error(format_args!("this rule compares buffers of one float format, not {formats}")));
        }
        let modes = [("Any", true), ("FTZ", false), ("Preserve", false)];
        let may_flush = fields.optional("DenormMode", |node| node.keyword("mode", &modes))?.unwrap_or(true);
        Ok(Self { name: fields.require("Result")?.name()?.to_owned(), rule, may_flush, actual, expected })
    }

    pub fn judge<'a>(&'a self, buffers: &'a [Buffer]) -> Verdict<'a> {
        Verdict { expectation: self, actual: &buffers[self.actual], expected: &buffers[self.expected] }
    }

    fn accepts(&self, ty: Scalar, expected_bits: u64, actual_bits: u64) -> bool {
        let (expected, actual) = (ty.to_f64(expected_bits), ty.to_f64(actual_bits));
        let is_flushed =
            ty != Scalar::F16 && ty.is_subnormal(expected_bits) && actual_bits == expected_bits & ty.sign_bit();
        // Tolerances apply in the precision of the values, but at least in single precision.
        let round = |value: f64| if ty == Scalar::F64 { value } else { f64::from(value as f32) };
        let distance = round(expected - actual).abs();
        let rank =
            |bits: u64| if bits & ty.sign_bit() == 0 { i128::from(bits) } else { !i128::from(bits ^ ty.sign_bit()) };
        match self.rule {
            Rule::Exact => expected_bits == actual_bits,
            _ if expected.is_nan() || actual.is_nan() => expected.is_nan() && actual.is_nan(),
            _ if expected == actual || self.may_flush && is_flushed => true,
            Rule::Epsilon(epsilon) => distance < round(epsilon),
            Rule::Ulp { zero_tolerance, .. }
                if zero_tolerance > 0.0 && expected.abs().min(actual.abs()) <= round(zero_tolerance) =>
            {
                distance <= round(zero_tolerance)
            }
            Rule::Ulp { ulps, .. } => rank(expected_bits).abs_diff(rank(actual_bits)) <= ulps.into(),
        }
    }
}

/// How one of the `Results` came out. It displays as a report.
#[derive(Clone, Copy, Debug)]
pub struct Verdict<'a> {
    expectation: &'a Expectation,
    /// The buffer under test.
    pub actual: &'a Buffer,
    /// The buffer that it should match.
    pub expected: &'a Buffer,
}

/// A value that is not as expected. Both sides are read in the format of the expected buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// Which buffer of an array.
    pub buffer: usize,
    /// Which value in it.
    pub index: usize,
    /// The expected bits.
    pub expected: u64,
    /// The actual bits.
    pub actual: u64,
}

/// A report lists this many mismatches.
const LISTED_MISMATCHES: usize = 32;
/// A report shows both buffers whole if each has at most this many values.
const LISTED_VALUES: usize = 64;

impl Verdict<'_> {
    /// The name of the result.
    pub fn name(&self) -> &str {
        &self.expectation.name
    }

    /// Whether the buffers have the same size and agree everywhere.
    pub fn passed(&self) -> bool {
        self.sizes_agree() && self.mismatches().next().is_none()
    }

    /// Whether the buffers have the same size.
    pub fn sizes_agree(&self) -> bool {
        size(self.actual) == size(self.expected)
    }

    /// The values that disagree, as far as both buffers go.
    pub fn mismatches(&self) -> impl Iterator<Item = Mismatch> {
        let format = self.expected.format;

        let buffers = self.expected.data.iter().zip(&self.actual.data).enumerate();
        buffers
            .flat_map(move |(buffer, (expected, actual))| {
                // Whole chunks would leave out the last bytes of a buffer whose size is no multiple of its format's.
                let values = expected.chunks(format.size()).zip(actual.chunks(format.size())).enumerate();
                values.map(move |(index, (expected, actual))| Mismatch {
                    buffer,
                    index,
                    expected: little_endian(expected),
                    actual: little_endian(actual),
                })
            })
            .filter(move |pair| !self.expectation.accepts(format.scalar(), pair.expected, pair.actual))
    }

    /// The suite's tests check the wording of this part.
    fn write_buffers(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (title, buffer) in [("Expected", self.expected), ("Got", self.actual)] {
            writeln!(out, "{title}:\n---")?;
            print::write_buffer(out, buffer, "")?;
            writeln!(out, "...")?;
        }
        for (title, buffer) in [("Expected", self.expected), ("Actual", self.actual)] {
            writeln!(out, "Full Hex representation of {title} Buffer Values:")?;
            for bytes in &buffer.data {
                let values: Vec<_> = buffer.format.values(bytes).map(|bits| format!("{bits:#x}")).collect();
                writeln!(out, "{}[ {} ]", if buffer.data.len() > 1 { " - " } else { "" }, values.join(", "))?;
            }
        }
        Ok(())
    }

    fn write_mismatches(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.mismatches().count();
        if count == 0 {
            return Ok(());
        }
        let format = self.expected.format;
        let show = |bits| {
            if format.scalar().is_float() { format!("{} ({bits:#x})", format.exact(bits)) } else { format.exact(bits) }
        };
        let mut rows = vec![["value", &self.expected.name, &self.actual.name].map(str::to_owned)];
        rows.extend(
            self.mismatches()
                .take(LISTED_MISMATCHES)
                .map(|mismatch| [self.locate(mismatch), show(mismatch.expected), show(mismatch.actual)]),
        );
        let [left, middle] = [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
        writeln!(out, "{count} of {} values differ:", value_count(self.expected))?;
        for [place, expected, actual] in rows {
            writeln!(out, "  {place:left$}  {expected:middle$}  {actual}")?;
        }
        if count > LISTED_MISMATCHES {
            writeln!(out, "  and {} more", count - LISTED_MISMATCHES)?;
        }
        Ok(())
    }

    /// The index of a value and, in an image's largest level, its pixel.
    fn locate(&self, Mismatch { buffer, index, .. }: Mismatch) -> String {
        let array = if self.expected.data.len() > 1 { format!("[{buffer}]") } else { String::new() };
        let texel = index * self.expected.format.size() / self.actual.element_size();
        match self.actual.shape.map(|shape| shape.size.map(|side| side as usize)) {
            Some([width, height, _]) if texel < width * height => {
                format!("{array}[{index}] x={} y={}", texel % width, texel / width)
            }
            _ => format!("{array}[{index}]"),
        }
    }
}

impl Display for Verdict<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.passed() {
            return writeln!(out, "Test passed: {}", self.name());
        }
        write!(out, "Test failed: {}\nComparison Rule: ", self.name())?;
        match self.expectation.rule {
            Rule::Exact => writeln!(out, "BufferExact")?,
            Rule::Ulp { ulps, .. } => writeln!(out, "BufferFloatULP\nULP: {ulps}")?,
            Rule::Epsilon(epsilon) => writeln!(out, "BufferFloatEpsilon\nEpsilon: {}", gpoint::GPoint(epsilon))?,
        }
        if value_count(self.expected).max(value_count(self.actual)) <= LISTED_VALUES {
            self.write_buffers(out)?;
        }
        if !self.sizes_agree() {
            let [expected, actual] = [self.expected, self.actual].map(|buffer| match size(buffer) {
                (1, bytes) => format!("{} has {bytes} bytes", buffer.name),
                (count, bytes) => format!("{} has {count} buffers of {bytes} bytes", buffer.name),
            });
            writeln!(out, "The sizes differ: {expected}, and {actual}.")?;
        }
        self.write_mismatches(out)
    }
}

/// The number of buffers in the array, and of bytes in each.
fn size(buffer: &Buffer) -> (usize, usize) {
    (buffer.data.len(), buffer.data[0].len())
}

fn value_count(buffer: &Buffer) -> usize {
    buffer.data.len() * buffer.data[0].len().div_ceil(buffer.format.size())
}
