//! The intrinsics that combine the components of vectors and matrices.

use dxil_ir::{Emit, Predicate, Value};
use dxil_shader::DxOp;

use super::patterns::{by_type, each, takes_whole};
use super::{Call, components, power};
use crate::math::Math;
use crate::translate::{Components, Lowered, Lowering, transposed};

/// A product, and then one `mad` for each further pair.
fn sum_of_products(l: &mut Lowering<'_>, mad: DxOp, mut pairs: impl Iterator<Item = (Value, Value)>) -> Option<Value> {
    let first = pairs.next().map(|(a, b)| l.mul(a, b))?;
    Some(pairs.fold(first, |sum, (a, b)| l.apply(mad, &[a, b, sum])))
}

/// `mad` is for the vectors that DXIL has no dot product of: integers, doubles and long ones.
fn inner_product(l: &mut Lowering<'_>, mad: DxOp, a: &[Value], b: &[Value]) -> Option<Value> {
    let ty = l.type_of(*a.first().filter(|_| a.len() == b.len())?);
    match [DxOp::Dot2, DxOp::Dot3, DxOp::Dot4].get(a.len().wrapping_sub(2)) {
        Some(&op) if op.info().overloads.allows(&l.cx().types, 0, ty) => Some(l.apply(op, &[a, b].concat())),
        _ => sum_of_products(l, mad, a.iter().copied().zip(b.iter().copied())),
    }
}

pub(super) fn dot(l: &mut Lowering<'_>, call: Call<'_>, integer_mad: DxOp) -> Option<Lowered> {
    if takes_whole(l, DxOp::FDot, call.arg(0)?) {
        let vectors = [call.whole(l, 0)?, call.whole(l, 1)?];
        return Some(l.apply(DxOp::FDot, &vectors).into());
    }
    let (a, b, mad) = (call.numbers(l, 0)?, call.numbers(l, 1)?, by_type(l, call, DxOp::FMad, integer_mad));
    inner_product(l, mad, &a, &b).map(Lowered::from)
}

/// A vector is a row on the left, and a column on the right.
pub(super) fn mul(l: &mut Lowering<'_>, call: Call<'_>, integer_mad: DxOp) -> Option<Lowered> {
    let types = [l.old_type(call.arg(0)?), l.old_type(call.arg(1)?)];
    if types.iter().any(|&ty| l.cx().types.scalar(ty).is_some()) {
        return each(l, call, |l, factors| {
            let [a, b] =
                factors.map(|x| if l.is_native(call.ty) && l.type_of(x) != call.ty { l.splat(x, call.ty) } else { x });
            l.mul(a, b)
        });
    }
    let (a, b, mad) = (call.numbers(l, 0)?, call.numbers(l, 1)?, by_type(l, call, DxOp::FMad, integer_mad));
    let depth = match types.map(|ty| l.matrix_size(ty)) {
        [Some((_, depth)), _] | [_, Some((depth, _))] => depth.max(1) as usize,
        _ => return inner_product(l, mad, &a, &b).map(Lowered::from),
    };
    let (columns, mut products) = (b.len() / depth, Components::new());
    for row in a.chunks(depth) {
        for column in 0..columns {
            let column = b[column..].iter().copied().step_by(columns);
            products.push(sum_of_products(l, mad, row.iter().copied().zip(column))?);
        }
    }
    Some(products.into())
}

pub(super) fn transpose(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let matrix = call.arg(0)?;
    let (rows, _) = l.matrix_size(l.old_type(matrix))?;
    Some(transposed(&l.components(matrix), rows).into())
}

pub(super) fn determinant(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let (size, _) = l.matrix_size(l.old_type(call.arg(0)?))?;
    let matrix = call.numbers(l, 0).filter(|matrix| matrix.len() == (size * size) as usize)?;
    expand(l, &matrix, size as usize).map(Lowered::from)
}

/// Laplace's expansion along the first row.
fn expand(l: &mut Lowering<'_>, matrix: &[Value], size: usize) -> Option<Value> {
    let (top, rest) = matrix.split_at(size);
    if let [only] = *matrix {
        return Some(only);
    }
    let mut sum = None;
    for (column, &entry) in top.iter().enumerate() {
        let minor: Vec<Value> = (0..rest.len()).filter(|at| at % size != column).map(|at| rest[at]).collect();
        let minor = expand(l, &minor, size - 1)?;
        let term = l.mul(entry, minor);
        sum = Some(sum.map_or(term, |sum| if column % 2 == 0 { l.add(sum, term) } else { l.sub(sum, term) }));
    }
    sum
}

pub(super) fn cross(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let (a, b) = (call.exactly::<3>(l, 0)?, call.exactly::<3>(l, 1)?);
    components([(1, 2), (2, 0), (0, 1)].map(|(i, j)| {
        let (forward, backward) = (l.mul(a[i], b[j]), l.mul(a[j], b[i]));
        l.sub(forward, backward)
    }))
}

fn norm(l: &mut Lowering<'_>, mut vector: Components) -> Option<Lowered> {
    if let [x] = vector[..] {
        return Some(l.apply(DxOp::FAbs, &[x]).into());
    }
    vector.iter_mut().for_each(|x| *x = l.mul(*x, *x));
    let sum = vector.into_iter().reduce(|a, b| l.add(a, b))?;
    Some(l.apply(DxOp::Sqrt, &[sum]).into())
}

pub(super) fn length(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    call.numbers(l, 0).and_then(|vector| norm(l, vector))
}

pub(super) fn distance(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let between = call.numbers(l, 0)?.into_iter().zip(call.numbers(l, 1)?).map(|(a, b)| l.sub(a, b)).collect();
    norm(l, between)
}

pub(super) fn normalize(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let vector = call.numbers(l, 0)?;
    let square = inner_product(l, DxOp::FMad, &vector, &vector)?;
    let factor = l.apply(DxOp::Rsqrt, &[square]);
    Some(Lowered::Components(vector.into_iter().map(|x| l.mul(x, factor)).collect()))
}

/// `i - 2 * dot(i, n) * n`.
pub(super) fn reflect(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let (incident, normal) = (call.numbers(l, 0)?, call.numbers(l, 1)?);
    let cosine = inner_product(l, DxOp::FMad, &incident, &normal)?;
    let depth = l.times(cosine, 2.0);
    let mirrored = incident.into_iter().zip(normal).map(|(i, n)| {
        let back = l.mul(depth, n);
        l.sub(i, back)
    });
    Some(Lowered::Components(mirrored.collect()))
}

/// `eta * i - (eta * d + sqrt(t)) * n` with `d = dot(i, n)` and `t = 1 - eta² * (1 - d²)`, or zero if `t` is negative.
pub(super) fn refract(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let (incident, normal, eta) = (call.numbers(l, 0)?, call.numbers(l, 1)?, call.number(l, 2)?);
    let cosine = inner_product(l, DxOp::FMad, &incident, &normal)?;
    let (eta_squared, cosine_squared) = (l.mul(eta, eta), l.mul(cosine, cosine));
    let sine_squared = l.subtract_from(1.0, cosine_squared);
    let bent_sine_squared = l.mul(sine_squared, eta_squared);
    let t = l.subtract_from(1.0, bent_sine_squared);
    let (gets_through, zero) = (l.test(t, Predicate::FOge, 0.0), l.constant(t, 0.0));
    let (bent_cosine, scaled_cosine) = (l.apply(DxOp::Sqrt, &[t]), l.mul(eta, cosine));
    let depth = l.add(scaled_cosine, bent_cosine);
    let refracted = incident.into_iter().zip(normal).map(|(i, n)| {
        let (onward, back) = (l.mul(i, eta), l.mul(depth, n));
        let bent = l.sub(onward, back);
        l.select(gets_through, bent, zero)
    });
    Some(Lowered::Components(refracted.collect()))
}

pub(super) fn face_forward(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let (normal, incident, geometric) = (call.numbers(l, 0)?, call.numbers(l, 1)?, call.numbers(l, 2)?);
    let cosine = inner_product(l, DxOp::FMad, &incident, &geometric)?;
    let is_facing = l.is_negative(cosine);
    let turned = normal.into_iter().map(|n| {
        let flipped = l.negate(n);
        l.select(is_facing, n, flipped)
    });
    Some(Lowered::Components(turned.collect()))
}

pub(super) fn distance_vector(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let ([_, a, square, _], [_, b, _, inverse]) = (call.exactly(l, 0)?, call.exactly(l, 1)?);
    components([l.constant(a, 1.0), l.mul(a, b), square, inverse])
}

/// The ambient, diffuse and specular coefficients, and one.
pub(super) fn lit(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let (to_light, to_halfway, shininess) = (call.number(l, 0)?, call.number(l, 1)?, call.number(l, 2)?);
    let (is_unlit, is_averted, one) = (l.is_negative(to_light), l.is_negative(to_halfway), l.constant(shininess, 1.0));
    let (is_dull, highlight) = (l.or(is_unlit, is_averted), power::raise(l, to_halfway, shininess, 1));
    components([one, l.unless(is_unlit, 0.0, to_light), l.unless(is_dull, 0.0, highlight), one])
}
