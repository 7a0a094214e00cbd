//! The ray log.

use dxil_exec::{BufferView, Call, Callee, Descriptor, Host, Layout, Machine, Options, Resources, Slot};
use dxil_instrument::ray_log::Invocation;
use dxil_instrument::{Findings, Map, Report, Shortfall};
use dxil_shader::{DxOp, ResourceClass, Shader, Stage};

use crate::support::{buffers, instrumented, load, passes, validated};

const LOG: &str = "hlsl-dxil-pix-dxr-invocations-log";

/// Gives each thread the ray of [`ray`].
struct Rays;

fn ray(stage: Stage, thread: u32) -> Invocation {
    let (index, t_current) = ([thread, 7, 8], 10.0 + thread as f32);
    Invocation { stage, index, origin: [1.0, 2.0, 3.0], direction: [4.0, 5.0, 6.0], t_min: 0.5, t_current, flags: 16 }
}

impl Host for Rays {
    fn call(&mut self, call: Call<'_>) -> bool {
        let (ray, axis) = (ray(Stage::Miss, call.thread), call.args.first().map_or(0, |axis| axis.bits as usize));
        let word = match call.callee {
            Callee::Op(DxOp::DispatchRaysIndex) => ray.index[axis],
            Callee::Op(DxOp::WorldRayOrigin) => ray.origin[axis].to_bits(),
            Callee::Op(DxOp::WorldRayDirection) => ray.direction[axis].to_bits(),
            Callee::Op(DxOp::RayTMin) => ray.t_min.to_bits(),
            Callee::Op(DxOp::RayTCurrent) => ray.t_current.to_bits(),
            Callee::Op(DxOp::RayFlags) => ray.flags,
            _ => return true,
        };
        call.results[0].bits = word.into();
        true
    }
}

/// Runs two threads of the miss, the hit and the callable shader.
fn traced(shader: &Shader, map: &Map) -> Report {
    let mut resources = Resources::default();
    let bind = |(slot, bytes): (Slot, Vec<u8>)| {
        let buffer = resources.add_buffer(bytes);
        resources.bind(slot, Descriptor::Buffer(BufferView::new(buffer, Layout::Raw)));
        buffer
    };
    let bound: Vec<_> = buffers(map).into_iter().map(bind).collect();
    for stage in [Stage::Miss, Stage::ClosestHit, Stage::Callable] {
        let entry = shader.facts.entry_points.iter().find(|entry| entry.stage == stage).unwrap();
        Machine::new(shader, entry, &Options::default()).unwrap().run_wave(&mut resources, &mut Rays, 2, 0).unwrap();
    }
    map.decode(&bound.iter().map(|&buffer| resources[buffer].to_vec()).collect::<Vec<_>>()).unwrap().remove(0)
}

#[test]
fn every_run_is_logged_with_its_ray() {
    let (shader, map) = instrumented("rays.dxil", "ray-log,rays=6");
    let report = traced(&shader, &map);
    let Findings::RayLog(log) = &report.findings else { panic!("{report}") };
    let rays = [ray(Stage::Miss, 0), ray(Stage::Miss, 1), ray(Stage::ClosestHit, 0), ray(Stage::ClosestHit, 1)];
    assert_eq!((&log.records[..4], &report.shortfalls[..]), (&rays[..], &[][..]));
    let called = log.records[5];
    assert_eq!((called.stage, called.index, called.origin), (Stage::Callable, [1, 7, 8], [0.0; 3]));
}

#[test]
fn d35_a_full_log_keeps_its_last_record_and_tells_the_size_needed() {
    let (shader, map) = instrumented("rays.dxil", "ray-log,rays=1");
    let report = traced(&shader, &map);
    let Findings::RayLog(log) = &report.findings else { panic!("{report}") };
    assert_eq!((log.count, &log.records[..]), (6, &[ray(Stage::Miss, 0)][..]));
    assert_eq!(report.shortfalls, [Shortfall::Overflowed { needed: 312, options: "rays=6".into() }]);
    for entries in ["0", "100000000"] {
        let error = passes(&mut load("rays.dxil"), &format!("{LOG},maxNumEntriesInLog={entries}")).unwrap_err();
        assert!(error.0.starts_with("option `maxNumEntriesInLog` takes 1 to "), "{error}");
    }
}

#[test]
fn d34_all_entry_points_share_two_buffers() {
    let mut shader = load("rays.dxil");
    passes(&mut shader, LOG).unwrap();
    let buffers = &validated(&shader).facts.resources[ResourceClass::Uav];
    assert_eq!(buffers.iter().map(|buffer| buffer.binding.register).collect::<Vec<_>>(), [0, 1]);
}
