# The scenarios that do not apply to this server. The run also fails if one of them passes.
server:
  # They ask for the suite's own tools, prompts and resources by name.
  - json-schema-2020-12
  - prompts-get-embedded-resource
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-with-image
  - resources-read-binary
  - resources-read-text
  - resources-templates-read
  - server-stateless:sep-2575-http-server-no-independent-requests-on-stream
  - server-stateless:sep-2575-missing-capability-http-400
  - server-stateless:sep-2575-server-no-log-without-loglevel
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - tools-call-audio
  - tools-call-elicitation
  - tools-call-embedded-resource
  - tools-call-error
  - tools-call-image
  - tools-call-mixed-content
  - tools-call-sampling
  - tools-call-simple-text
  - tools-call-with-logging
  - tools-call-with-progress
  # The server declares no logging, completions or subscriptions.
  - completion-complete
  - logging-set-level
  - resources-subscribe
  - resources-unsubscribe
  # It never asks a client for input.
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  - input-required-result-basic-elicitation
  - input-required-result-basic-list-roots
  - input-required-result-basic-sampling
  - input-required-result-capability-check
  - input-required-result-ignore-extra-params
  - input-required-result-missing-input-response
  - input-required-result-multi-round
  - input-required-result-multiple-input-requests
  - input-required-result-non-tool-request
  - input-required-result-request-state
  - input-required-result-result-type
  - input-required-result-tampered-state
  # No tool mirrors an argument in a header.
  - http-custom-header-server-validation
  # Streams cannot be resumed.
  - server-sse-polling:server-sse-priming-event
  - server-sse-polling:server-sse-retry-field
