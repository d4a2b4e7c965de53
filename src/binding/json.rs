//! How serde types cross to and from JavaScript.

#![expect(unsafe_code, reason = "napi's conversion traits take raw handles")]

use std::ffi::CStr;

use napi::bindgen_prelude::{Env, Error, FromNapiValue, Function, JsObjectValue, Object, Result, ToNapiValue, Unknown};
use napi::sys::{napi_env, napi_value};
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
        let text = call_json::<_, String>(env, c"stringify", value)?;
        serde_json::from_str(&text).map(Json).map_err(|error| Error::from_reason(error.to_string()))
    }
}

impl<T: Serialize> ToNapiValue for Json<T> {
    /// V8 parses text faster than it builds objects one property at a time.
    unsafe fn to_napi_value(env: napi_env, value: Self) -> Result<napi_value> {
        let text = serde_json::to_string(&value.0).map_err(|error| Error::from_reason(error.to_string()))?;
        let converted: Unknown = call_json(env, c"parse", text)?;
        // SAFETY: `converted` was just made in `env`.
        unsafe { Unknown::to_napi_value(env, converted) }
    }
}

fn call_json<In: ToNapiValue, Out: FromNapiValue>(env: napi_env, method: &CStr, argument: In) -> Result<Out> {
    let json: Object = Env::from_raw(env).get_global()?.get_c_named_property_unchecked(c"JSON")?;
    json.get_c_named_property_unchecked::<Function<In, Out>>(method)?.call(argument)
}
