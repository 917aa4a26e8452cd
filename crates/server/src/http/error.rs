use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use tilerace_core::wire::{ErrorCode, Refusal};

/// A refusal as `{"code", "message"}`, with the status that fits its code.
pub(crate) struct ApiError(Refusal);

impl<T: Into<Refusal>> From<T> for ApiError {
    fn from(refusal: T) -> Self {
        Self(refusal.into())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        crate::telemetry::count_error(self.0.code);
        let status = match self.0.code {
            ErrorCode::NotFound | ErrorCode::NoSuchRoom => StatusCode::NOT_FOUND,
            ErrorCode::Unauthorized => StatusCode::UNAUTHORIZED,
            ErrorCode::Banned
            | ErrorCode::NotHost
            | ErrorCode::Sealed
            | ErrorCode::WrongPassword => StatusCode::FORBIDDEN,
            ErrorCode::NotNow | ErrorCode::InRace | ErrorCode::NameTaken => StatusCode::CONFLICT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::SlowDown => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::Busy => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, Json(self.0)).into_response()
    }
}
