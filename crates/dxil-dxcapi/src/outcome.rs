//! What assembling and validating give.

use dxil_com::{
    AnyOut, BlobOut, Bool, Class, EncodedOut, Failure, Guid, IDxcBlob, IDxcBlobWide, IUnknown, Interface,
    OperationResultMethods, Out, OutputKind, ResultMethods, ResultTable, Status, Table,
};

use crate::blob::Blob;

pub struct Outcome {
    status: Status,
    output: Option<IDxcBlob>,
    errors: IUnknown,
}

// SAFETY: it only counts references to its blobs, which COM lets any thread do.
unsafe impl Send for Outcome {}
// SAFETY: likewise.
unsafe impl Sync for Outcome {}

impl Outcome {
    pub fn success(output: Option<IDxcBlob>) -> Self {
        Self { status: Ok(()), output, errors: IUnknown::new(Blob::utf8(String::new())) }
    }

    pub fn failure(failure: Failure, errors: String, output: Option<IDxcBlob>) -> Self {
        Self { status: Err(failure), output, errors: IUnknown::new(Blob::utf8(errors)) }
    }

    fn outputs(&self) -> impl Iterator<Item = (OutputKind, &IUnknown)> {
        let object = self.output.iter().map(|blob| (OutputKind::OBJECT, blob.as_unknown()));
        object.chain([(OutputKind::ERRORS, &self.errors)])
    }
}

// SAFETY: the table is this type's.
unsafe impl Class for Outcome {
    const TABLES: &'static [Table] = &[ResultTable::table::<Self>()];
}

impl OperationResultMethods for Outcome {
    unsafe fn get_status(&self, status: Out<Status>) -> Status {
        status.set(self.status)
    }

    unsafe fn get_result(&self, result: BlobOut) -> Status {
        result.set(self.output.clone())
    }

    unsafe fn get_error_buffer(&self, errors: EncodedOut) -> Status {
        errors.fill(|| self.errors.cast().map(Some))
    }
}

impl ResultMethods for Outcome {
    unsafe fn has_output(&self, kind: OutputKind) -> Bool {
        self.outputs().any(|(own, _)| own == kind).into()
    }

    unsafe fn get_output(
        &self,
        kind: OutputKind,
        id: Option<&Guid>,
        output: AnyOut,
        name: Out<Option<IDxcBlobWide>>,
    ) -> Status {
        _ = name.set(None);
        match self.outputs().find(|&(own, _)| own == kind) {
            Some((_, object)) => object.query(id, output),
            None => output.fill(|| Err(Failure::INVALID_ARGUMENT)),
        }
    }

    unsafe fn get_num_outputs(&self) -> u32 {
        self.outputs().count() as u32
    }

    unsafe fn get_output_by_index(&self, index: u32) -> OutputKind {
        self.outputs().nth(index as usize).map_or(OutputKind::NONE, |(kind, _)| kind)
    }

    unsafe fn primary_output(&self) -> OutputKind {
        if self.output.is_some() { OutputKind::OBJECT } else { OutputKind::NONE }
    }
}
