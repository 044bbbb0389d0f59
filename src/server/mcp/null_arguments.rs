//! Some clients send `"arguments": null` to a tool that needs none. rmcp refuses such a call before
//! any handler sees it, so the field is dropped on the way in.

use rmcp::RoleServer;
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use serde_json::Value;

/// The message without its null `arguments`, or `None` if it needs no change.
pub(crate) fn drop_null_arguments(message: &[u8]) -> Option<Vec<u8>> {
    let mut message: Value = serde_json::from_slice(message).ok()?;
    let params = message.get_mut("params")?.as_object_mut()?;
    params.remove("arguments").filter(Value::is_null)?;
    Some(message.to_string().into())
}

/// A transport that applies [`drop_null_arguments`] to what it receives.
pub(crate) struct DropNullArguments<T>(pub T);

impl<T: Transport<RoleServer>> Transport<RoleServer> for DropNullArguments<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = Result<(), Self::Error>> + Send + 'static {
        self.0.send(message)
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        let message = self.0.receive().await?;
        let changed = serde_json::to_vec(&message).ok().and_then(|json| drop_null_arguments(&json));
        Some(changed.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or(message))
    }

    async fn close(&mut self) -> Result<(), Self::Error> {
        self.0.close().await
    }
}
