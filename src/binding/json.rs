//! How serde types cross to and from JavaScript.

#![expect(unsafe_code, reason = "napi's conversion traits take raw handles")]

use napi::bindgen_prelude::{Env, Error, FromNapiValue, Result, ToNapiValue, Unknown};
use napi::sys::{napi_env, napi_value};
use napi::{JSON, bindgen_prelude::JsObjectValue};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// In `index.d.ts` this is `T`, as `types.d.ts` declares it.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned> FromNapiValue for Json<T> {
    /// Goes through text, because the model chooses how deeply arguments nest: serde_json's parser has a limit,
    /// while napi's own conversion would recurse until the stack ends.
    unsafe fn from_napi_value(env: napi_env, value: napi_value) -> Result<Self> {
        // SAFETY: the caller's handles are passed on unchanged.
        let value = unsafe { Unknown::from_napi_value(env, value) }?;
        let text = Env::from_raw(env).get_global()?.get_named_property_unchecked::<JSON>("JSON")?.stringify(value)?;
        serde_json::from_str(&text).map(Json).map_err(|error| Error::from_reason(error.to_string()))
    }
}

impl<T: Serialize> ToNapiValue for Json<T> {
    unsafe fn to_napi_value(env: napi_env, value: Self) -> Result<napi_value> {
        let converted = Env::from_raw(env).to_js_value(&value.0)?;
        // SAFETY: `converted` was just made in `env`.
        unsafe { Unknown::to_napi_value(env, converted) }
    }
}
