//! Reads an OpenAPI operation off a handler's type.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};
use tilerace_core::wire::Refusal;

use crate::http::ApiError;
use crate::http::extract::{Admin, Caller, Payload, Query, Reader, Segment};
use crate::http::practice::Solves;
use crate::limits::Address;

pub(super) struct Api {
    paths: Value,
    outputs: SchemaGenerator,
}

pub(super) struct Operation<'a> {
    fields: &'a mut Value,
    outputs: &'a mut SchemaGenerator,
}

/// One of a handler's arguments.
pub(super) trait Input {
    fn describe(_path: &str, _operation: &mut Value) {}
}

pub(super) trait Handler<Inputs> {
    type Output;

    fn describe(path: &str, operation: &mut Value);
}

/// What a handler that answers in JSON returns.
pub(super) trait JsonOutput {
    type Body: JsonSchema;
}

impl Api {
    pub(super) fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|own| own.definitions_path = "/components/schemas".into());
        Self { paths: json!({}), outputs: settings.for_serialize().into_generator() }
    }

    /// The caller adds what it gives.
    pub(super) fn plain<Inputs, H: Handler<Inputs>>(
        &mut self,
        route: &str,
        summary: &str,
        _: H,
    ) -> Operation<'_> {
        let (method, path) = route.split_once(' ').unwrap();
        let error =
            json!({"application/json": {"schema": self.outputs.subschema_for::<Refusal>()}});
        let fields = &mut self.paths[path][method.to_lowercase()];
        *fields = json!({
            "summary": summary,
            "parameters": [],
            "responses": {"default": {"description": "An error", "content": error}},
        });
        H::describe(path, fields);
        Operation { fields, outputs: &mut self.outputs }
    }

    pub(super) fn json<Inputs, H: Handler<Inputs, Output: JsonOutput>>(
        &mut self,
        route: &str,
        summary: &str,
        handler: H,
    ) {
        self.plain(route, summary, handler).gives::<<H::Output as JsonOutput>::Body>(200);
    }

    pub(super) fn finish(mut self) -> Value {
        json!({
            "openapi": "3.1.0",
            "info": {"title": "Tilerace", "version": env!("CARGO_PKG_VERSION")},
            "paths": self.paths,
            "components": {
                "schemas": self.outputs.take_definitions(true),
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        })
    }
}

impl Operation<'_> {
    pub(super) fn gives<T: JsonSchema>(self, status: u16) -> Self {
        let content = json!({"application/json": {"schema": self.outputs.subschema_for::<T>()}});
        self.fields["responses"][status.to_string()] =
            json!({"description": T::schema_name(), "content": content});
        self
    }

    pub(super) fn gives_file(self, kind: &str) {
        self.fields["responses"]["200"] = json!({"description": "Success", "content": {kind: {}}});
    }

    pub(super) fn gives_nothing(self, status: u16) {
        self.fields["responses"][status.to_string()] = json!({"description": "Success"});
    }
}

fn input_schema<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12()
        .with(|own| (own.inline_subschemas, own.meta_schema) = (true, None));
    settings.into_generator().into_root_schema_for::<T>().into()
}

fn add_parameter(operation: &mut Value, parameter: Value) {
    operation["parameters"].as_array_mut().unwrap().push(parameter);
}

impl<T> Input for State<T> {}

impl Input for Address {}

impl Input for HeaderMap {}

impl Input for Admin {
    fn describe(path: &str, operation: &mut Value) {
        Caller::describe(path, operation);
    }
}

impl Input for Caller {
    fn describe(_: &str, operation: &mut Value) {
        operation["security"] = json!([{"token": []}]);
    }
}

impl Input for Reader {
    fn describe(_: &str, operation: &mut Value) {
        operation["security"] = json!([{}, {"token": []}]);
    }
}

impl Input for Segment {
    fn describe(path: &str, operation: &mut Value) {
        let name = path.split(['{', '}']).nth(1).unwrap();
        add_parameter(
            operation,
            json!({"name": name, "in": "path", "required": true, "schema": {"type": "string"}}),
        );
    }
}

impl<T: JsonSchema> Input for Query<T> {
    fn describe(_: &str, operation: &mut Value) {
        let query = input_schema::<T>();
        for (name, schema) in query["properties"].as_object().unwrap() {
            let required =
                query["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
            add_parameter(
                operation,
                json!({"name": name, "in": "query", "required": required, "schema": schema}),
            );
        }
    }
}

impl<T: JsonSchema> Input for Payload<T> {
    fn describe(_: &str, operation: &mut Value) {
        let schema = input_schema::<T>();
        let required = schema.get("required").is_some();
        operation["requestBody"] =
            json!({"required": required, "content": {"application/json": {"schema": schema}}});
    }
}

impl<T: JsonSchema> Input for Solves<T> {
    fn describe(path: &str, operation: &mut Value) {
        Payload::<T>::describe(path, operation);
    }
}

/// Only a photo is taken as it comes.
impl Input for Body {
    fn describe(_: &str, operation: &mut Value) {
        let content = json!({"image/jpeg": {}, "image/png": {}, "image/webp": {}});
        operation["requestBody"] = json!({"required": true, "content": content});
    }
}

impl<T: JsonSchema> JsonOutput for Json<T> {
    type Body = T;
}

impl<T: JsonSchema> JsonOutput for Result<Json<T>, ApiError> {
    type Body = T;
}

macro_rules! handlers {
    ($(($($input:ident)*))*) => {$(
        impl<F: Fn($($input),*) -> R, R: Future, $($input: Input),*> Handler<($($input,)*)> for F {
            type Output = R::Output;

            fn describe(_path: &str, _operation: &mut Value) {
                $($input::describe(_path, _operation);)*
            }
        }
    )*};
}

handlers!(() (A) (A B) (A B C) (A B C D) (A B C D E));
