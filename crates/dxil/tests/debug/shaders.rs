//! The twin of each shader in `fixtures/debug`. All their floats are exact, so no order of operations changes them.

use std::array::from_fn;

use crate::check;
use crate::twin::{Twin, UNSET};

/// `for (uint i = 0; i < end; i += stride)`, on the line that has `text`.
fn count(t: &mut Twin, text: &str, end: u32, stride: u32, mut body: impl FnMut(&mut Twin, u32)) {
    let mut i = 0;
    t.set("i", i).line(text);
    while i < end {
        body(t, i);
        i += stride;
        t.set("i", i).line(text);
    }
    t.forget("i");
}

fn product<const R: usize, const K: usize, const C: usize>(a: [[f32; K]; R], b: [[f32; C]; K]) -> [[f32; C]; R] {
    from_fn(|row| from_fn(|column| (0..K).map(|k| a[row][k] * b[k][column]).sum()))
}

#[test]
fn loops() {
    check("loops", &[], |t, n| {
        let mut sum = 0;
        t.enter().set("sum", sum).line("int sum");
        count(t, "for (", n, 1, |t, i| {
            let square = (i * i) ^ 1;
            sum += square;
            t.set("square", square).line("int square").set("sum", sum).line("sum +=").forget("square");
        });
        let (mut rest, mut turns) = (sum, 0);
        t.set("rest", rest).line("int rest").line("while (rest");
        while rest > 3 {
            rest /= 2;
            t.set("rest", rest).line("rest /=").line("while (rest");
        }
        t.set("turns", turns).line("int turns");
        while turns == 0 || turns < rest {
            turns += 2;
            t.set("turns", turns).line("turns +=").line("} while");
        }
    });
}

#[test]
fn jumps() {
    check("jumps", &[], |t, n| {
        let (mut found, mut row) = (0, 1);
        t.enter().set("found", found).line("uint found").set("row", row).line("for (");
        while row <= n {
            t.line("row == 2");
            if row == 2 {
                t.line("continue");
            } else {
                let mut column = 0;
                t.set("column", column).line("uint column");
                loop {
                    column += row;
                    t.maybe("while (true").set("column", column).line("column +=").line("column > 4");
                    if column > 4 {
                        break;
                    }
                    found ^= column;
                    t.set("found", found).line("found ^=");
                }
                found += column;
                t.line("// the row").set("found", found).line("found +=").line("found > 20");
                if found > 20 {
                    t.line("// all rows");
                    break;
                }
            }
            row += 1;
            t.forget("column").set("row", row).line("for (");
        }
        t.forget("row");
    });
}

#[test]
fn branches() {
    check("branches", &[], |t, n| {
        let (mut x, mut y) = (n as f32, 1.0);
        t.enter().set("x", x).line("float x").set("y", y).line("float y").line("n == 1");
        if n == 1 {
            t.set("triple", x * 3.0).line("float triple");
            x = x * 3.0 + y;
            t.set("x", x).line("x = triple").forget("triple");
        } else if n > 4 {
            y = x - 2.0;
            t.line("n > 4").set("y", y).line("y = x - 2");
        } else {
            x = -x;
            t.line("n > 4").set("x", x).line("x = -x");
        }
        t.line("switch");
        if n & 3 == 0 {
            y *= 5.0;
            t.set("y", y).line("y *= 5").line("break");
        } else {
            if n & 3 == 1 {
                x += 7.0;
                t.set("x", x).line("x += 7");
            }
            y += x;
            t.set("y", y).line("y += x");
        }
        t.set("low", y < 2.0).line("bool low").set("chosen", if y < 2.0 { x } else { y }).line("float chosen");
    });
}

#[test]
fn calls() {
    fn twice(t: &mut Twin, at: &str, value: u32) -> u32 {
        t.call(at, "twice", |t| {
            t.set("value", value)
                .line("int twice")
                .set("doubled", value * 2)
                .line("int doubled")
                .line("return doubled");
            value * 2
        })
    }

    fn limited(t: &mut Twin, at: &str, value: u32, most: u32) -> u32 {
        t.call(at, "limited", |t| {
            t.set("value", value).set("most", most).line("int limited").line("value > most");
            if value > most {
                t.line("return most").set("grown", UNSET);
                return most;
            }
            let grown = twice(t.set("grown", UNSET), "int grown", value + 1);
            t.set("grown", grown).line("int grown").line("return grown");
            grown - 1
        })
    }

    check("calls", &[], |t, n| {
        let a = twice(t.enter().set("a", UNSET), "int a", n);
        let mut b = limited(t.set("a", a).line("int a").set("b", UNSET), "int b", a, 6);
        t.set("b", b).line("int b");
        count(t, "for (", n, 2, |t, i| {
            b += limited(t, "b +=", i, 3);
            t.set("b", b).line("b +=");
        });
    });
}

#[test]
fn outputs() {
    check("outputs", &[], |t, n| {
        let value = n * 7 + 11;
        let (tens, ones) = (value / 10, value % 10);
        t.enter().set("tens", UNSET).set("ones", UNSET).call("divide(n", "divide", |t| {
            t.set("value", value).set("by", 10).set("quotient", UNSET).set("rest", UNSET).line("void divide");
            t.set("quotient", tens).line("quotient =").set("rest", ones).line("rest =");
        });
        t.set("tens", tens).set("ones", ones).line("divide(n").line("tens > ones");
        if tens > ones {
            t.call("exchange(tens", "exchange", |t| {
                t.set("left", tens).set("right", ones).line("void exchange").set("kept", tens).line("uint kept");
                t.set("left", ones).line("left = right").set("right", tens).line("right = kept");
            });
            t.set("tens", ones).set("ones", tens).line("exchange(tens");
        }
        t.set("whole", (n as f32 * 0.75).trunc()).set("part", (n as f32 * 0.75).fract()).line("modf");
    });
}

#[test]
fn vectors() {
    check("vectors", &[], |t, n| {
        let mut color = [n as f32, n as f32 + 1.0, 2.0, 0.5];
        let pair = [color[1] * color[2], color[0] * color[3]];
        t.enter().set("color", color).line("float4 color").set("pair", pair).line("float2 pair");
        (color[2], color[3]) = (pair[0] + 1.0, pair[1] + 1.0);
        t.set("color", color)
            .line("color.zw =")
            .set("first", color.iter().map(|it| it * it).sum::<f32>())
            .line("float first");
        color[0] += 4.0;
        let cell: [i32; 3] = from_fn(|axis| color[axis] as i32 - 5);
        t.set("color", color).line("color.x +=").set("cell", cell).line("int3 cell");
        t.set("below", cell.map(|it| it < 0)).line("bool3");
    });
}

#[test]
fn structs() {
    fn strength(t: &mut Twin, at: &str, lamp: [f32; 5], distance: f32) -> f32 {
        t.call(at, "strength", |t| {
            let [red, green, blue, range, power] = lamp;
            t.set("lamp", lamp).set("distance", distance).line("float strength");
            t.set("reach", range - distance).line("float reach").line("return reach");
            (range - distance) * power * (red + green + blue)
        })
    }

    check("structs", &[], |t, n| {
        let mut sun = [n, n * 2, n + 3, n + 8, n + 1].map(|it| it as f32);
        let before =
            strength(t.enter().set("sun", sun).line("Light sun").set("before", UNSET), "float before", sun, 2.0);
        sun[3] *= 2.0;
        t.set("before", before).line("float before").set("sun", sun).line("range *= 2");
        sun[1] = before;
        let after = strength(t.set("sun", sun).line("color.y =").set("after", UNSET), "float after", sun, 3.0);
        t.set("after", after).line("float after");
    });
}

#[test]
fn methods() {
    check("methods", &[], |t, n| {
        let (mut added, mut total) = (n, 0.5);
        t.enter().set("tally", (added, UNSET)).line("tally.count =").set("tally", (added, total)).line("tally.total =");
        count(t, "for (", n, 1, |t, i| {
            t.call("tally.add", "add", |t| {
                t.set("this", (added, total)).set("amount", i as f32 * 1.5).line("void add");
                total += i as f32 * 1.5;
                t.set("this", (added, total)).line("total += amount").set("this", (added + 1, total)).line("count++");
                added += 1;
            });
            t.set("tally", (added, total)).line("tally.add");
        });
    });
}

/// DXC describes only four elements of a matrix that it has computed with `mul`.
#[test]
fn matrices() {
    check("matrices", &["product"], |t, n| {
        let (x, mut turn) = (n as f32, [[1.0, 2.0], [3.0, 4.0]]);
        let wide = [[x, x + 1.0, x + 2.0], [x + 3.0, x + 4.0, x + 5.0]];
        t.enter()
            .set("x", x)
            .line("float x")
            .set("turn", turn)
            .line("float2x2 turn")
            .set("wide", wide)
            .line("float2x3 wide");
        let mut result = product(turn, wide);
        t.set("product", result)
            .line("row_major")
            .set("before", product(result, [[1.0], [2.0], [3.0]]))
            .line("float2 before");
        result[0][1] = x * 9.0;
        let tall: [[f32; 2]; 3] = from_fn(|row| from_fn(|column| result[column][row]));
        t.set("product", result).line("product[0][1] =").set("tall", tall).line("float3x2 tall");
        count(t, "for (", n, 4, |t, _| {
            turn = product(turn, turn).map(|row| row.map(|it| it + x));
            t.set("turn", turn).line("turn = mul");
        });
    });
}

#[test]
fn packing() {
    check("packing", &[], |t, n| {
        let times = |factor: u32| [n, n + 1, n + 2, n + 3].map(|it| it * factor);
        t.enter().set("k", n).line("int k").set("pair", (times(1), [UNSET; 4])).line("pair.rows = ");
        t.set("pair", (times(1), times(2))).line("pair.columns = ").set("sum", times(3)).line("int2x2 sum");
    });
}

#[test]
fn arrays() {
    check("arrays", &[], |t, n| {
        let (mut grid, mut points, at) = ([[UNSET; 3]; 2], [([0.0; 2], 0.0); 2], n as usize);
        count(t.enter().set("grid", grid), "for (", 6, 1, |t, i| {
            grid[i as usize / 3][i as usize % 3] = (i * n).into();
            t.set("grid", grid).line("= i * n");
        });
        grid[at & 1][1] += 100.0;
        t.set("grid", grid).line("+= 100").set("points", points).line("Point points");
        points[at & 1].0 = [n as f32, 4.0];
        t.set("points", points).line(".place =");
        points[at / 4].1 = grid[1][at % 3];
        t.set("points", points).line(".weight =");
    });
}

#[test]
fn statics() {
    check("statics", &[], |t, n| {
        let (mut seed, mut counts) = (5 + n, [0; 3]);
        t.declare_static("seed", 5).declare_static("counts", counts).enter();
        t.set("seed", seed).line("seed += n").set("last", 0).line("uint last");
        count(t, "for (", n, 2, |t, _| {
            t.call("last = next", "next", |t| {
                seed = seed * 3 + 1 + seed / 4;
                counts[seed as usize % 3] += 1;
                t.line("uint next")
                    .set("seed", seed)
                    .line("seed = seed")
                    .set("counts", counts)
                    .line("]++")
                    .line("return seed");
            });
            t.set("last", seed).line("last = next");
        });
    });
}

#[test]
fn scalars() {
    check("scalars", &[], |t, n| {
        let (low, middle) = ((n as i32 + 5) % 8, -(n as i32));
        t.enter().set("bits", [0; 3]).line("Packed bits").set("bits", [low, 0, 0]).line("bits.low =");
        t.set("bits", [low, middle, 0]).line("bits.middle =").set("wide", f64::from(n) / 4.0).line("double wide");
        t.set("large", (-3i64 << (n + 33)) as f64).line("int64_t large").set("odd", n & 1 == 1).line("bool odd");
    });
}

#[test]
fn unrolled() {
    check("unrolled", &[], |t, n| {
        let mut sum = n;
        t.enter().set("sum", sum).line("float sum").set("i", 1).line("[unroll]");
        for i in 1..4 {
            t.set("term", sum * i).line("float term");
            sum += sum * i + 1;
            t.set("sum", sum).line("sum +=").forget("term").set("i", i + 1).line("[unroll]");
        }
        t.forget("i").set("sum", sum * sum).line("SQUARE(sum)");
    });
}

/// Even `-Od` drops what nothing uses, and with it the record that would end the old value.
#[test]
fn dead() {
    check("dead", &["x", "m", "rounds", "unused"], |t, n| {
        let x = n as f32 + 1.0;
        let (mut m, mut used) = ([1.0, 2.0, 3.0, 4.0].map(|it| it * x), -2.0 * x * x * x);
        t.enter().set("x", x).line("float x").set("m", m).line("float2x2 m").set("used", used).line("float used");
        m[1] = used * 9.0 - 1.0;
        t.set("x", used * 9.0).line("x = used").set("m", m).line("m[0][1] =").set("rounds", 0).line("uint rounds");
        count(t, "for (", n, 1, |t, i| {
            used += i as f32;
            t.set("rounds", i + 1).line("rounds++").set("used", used).line("used += i");
        });
        t.set("unused", used * 2.0).line("float unused");
    });
}

/// DXC's optimizer makes `hash` into `n ^ 4`, and keeps its record.
#[test]
fn rewritten() {
    check("rewritten", &[], |t, n| {
        let mut kept = n + 1;
        t.enter().set("kept", kept).line("uint kept").set("hash", n ^ 0x1234).line("uint hash");
        kept *= ((n ^ 0x1234) + kept) & 15;
        t.set("kept", kept).line("kept *=");
    });
}
