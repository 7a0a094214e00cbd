//! `cargo xtask conform spirv`: instrumented shaders translate through dxil-spirv, as under Proton, wherever their
//! originals do. It needs the feature `spirv`.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use dxil::container::DebugInput;
use dxil::instrumentation::instrument;
use dxil::{Log, Program, SaveOptions};
use dxil_spirv::binding::{
    Bindless, CbvVulkanBinding, D3dBinding, ResourceKind, SrvVulkanBinding, UavVulkanBinding, VulkanBinding,
    VulkanDescriptorType,
};
use dxil_spirv::options::ConverterOption;
use dxil_spirv::{Converter, ParsedBlob};

use crate::pix_jobs::Choice;
use crate::samples::Selection;
use crate::scores::examine_all;

/// The argument with which this program has to call [`translate_input`].
pub const WORKER_COMMAND: &str = "spirv-worker";

/// Translate the result of every PIX job and every kind of instrumentation to SPIR-V, through dxil-spirv
#[derive(clap::Args)]
pub struct Spirv {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    choice: Choice,
}

impl Spirv {
    /// Fails if any check does.
    pub fn run(self) -> Result<()> {
        let (jobs, paths) = (self.choice.jobs()?, self.selection.containers()?);
        examine_all(&paths, |sheet, bytes| {
            if translate(bytes).is_err() {
                sheet.skip("the original translates");
                return Ok(());
            }
            let original = dxil::load(bytes, DebugInput::Embedded)?;
            for job in jobs.iter().filter(|job| job.fits(&original)) {
                sheet.check(&format!("job {} translates", job.name), || {
                    let mut program = original.clone();
                    job.pipeline.run(&mut program, &mut Log::default())?;
                    translate_program(program)
                });
            }
            for kind in self.choice.kinds(original.shader()) {
                sheet.check(&format!("kind {kind} translates"), || {
                    let mut program = original.clone();
                    instrument(program.shader_mut(), &kind.into())?;
                    translate_program(program)
                });
            }
            Ok(())
        })
    }
}

fn translate_program(program: Program) -> Result<()> {
    translate(&dxil::save_unsigned(program, &SaveOptions::default())?.container)
}

/// In another process, since dxil-spirv may crash on what it does not expect.
fn translate(container: &[u8]) -> Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut worker = command.arg(WORKER_COMMAND).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    worker.stdin.take().context("the worker has no input")?.write_all(container)?;
    let output = worker.wait_with_output()?;
    ensure!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    Ok(())
}

/// Translates each entry point of the container on standard input.
pub fn translate_input() -> Result<()> {
    let mut container = Vec::new();
    std::io::stdin().read_to_end(&mut container)?;
    let blob = ParsedBlob::parse(&container)?;
    let count = blob.num_entry_points()?;
    ensure!(count != 0, "it has no entry point");
    for entry in 0..count {
        let mut converter = Converter::new(&blob)?;
        bind_as_proton_does(&mut converter)?;
        converter.set_entry_point(&blob.entry_point_name(entry)?)?;
        converter.run()?;
        ensure!(!converter.compiled_spirv()?.is_empty(), "no SPIR-V came out");
    }
    Ok(())
}

/// Every descriptor is in a heap, and raw and structured buffers are storage buffers. The defaults refuse heap
/// indexing, 16-bit buffers and work graphs.
fn bind_as_proton_does(converter: &mut Converter) -> Result<()> {
    use VulkanDescriptorType::{Identity, Ssbo, TexelBuffer};

    let place = |set, descriptor_type, from: &D3dBinding| VulkanBinding {
        set,
        binding: 0,
        root_constant_index: 0,
        bindless: Bindless {
            heap_root_offset: if from.register_index == u32::MAX { 0 } else { from.register_index },
            use_heap: true,
        },
        descriptor_type,
    };
    let view = move |set, from: &D3dBinding| {
        let is_raw = matches!(from.kind, ResourceKind::RawBuffer | ResourceKind::StructuredBuffer);
        place(set, if is_raw { Ssbo } else { Identity }, from)
    };
    converter.set_srv_remapper(move |from| {
        Some(SrvVulkanBinding { buffer_binding: view(0, from), offset_binding: view(0, from) })
    });
    converter.set_uav_remapper(move |from| {
        let (buffer_binding, counter_binding) = (view(1, &from.binding), place(2, TexelBuffer, &from.binding));
        Some(UavVulkanBinding { buffer_binding, counter_binding, offset_binding: buffer_binding })
    });
    converter.set_cbv_remapper(move |from| Some(CbvVulkanBinding::Uniform(view(3, from))));
    converter.set_sampler_remapper(move |from| Some(view(4, from)));
    converter.set_root_constant_word_count(1);
    converter.add_option(&ConverterOption::RootConstantInlineUniformBlock { desc_set: 5, binding: 0, enable: true })?;
    converter.add_option(&ConverterOption::PhysicalStorageBuffer { enable: true })?;
    Ok(converter.add_option(&ConverterOption::SsboAlignment { alignment: 1 })?)
}
