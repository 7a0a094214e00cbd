//! Enumerations of other crates in JSON, for `#[serde(with)]`.

macro_rules! by_name {
    ($($module:ident $ty:ident,)*) => {$(
        pub(crate) mod $module {
            use dxil_shader::$ty;
            use serde::de::Error;
            use serde::{Deserialize, Deserializer, Serializer};

            pub fn serialize<S: Serializer>(value: &$ty, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(value.name())
            }

            #[allow(dead_code, reason = "findings are only written")]
            pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<$ty, D::Error> {
                let name = String::deserialize(deserializer)?;
                $ty::from_name(&name).ok_or_else(|| D::Error::custom(format_args!("unknown {} `{name}`", stringify!($module))))
            }
        }
    )*};
}

by_name! {
    class ResourceClass,
    semantic Semantic,
    stage Stage,
    topology MeshTopology,
}
