# yaml-language-server: $schema=../../spec.schema.json
# What topics and subscriptions have in common.
force_new: [name, tags]
fields:
  name:
    is: local
    same: last_segment
    doc: Its name within the project.
  tags:
    is: unread
    doc: Resource Manager tags to bind when it is made, as `tagKeys/ID` to `tagValues/ID`.
  message_transforms:
    doc: Steps that rewrite or drop each message, in order. Each has one of `javascript_udf` and `ai_inference`.
    fields:
      disabled:
        default: false
        doc: Skips this step.
      javascript_udf:
        doc: Runs a JavaScript function on the message.
        fields:
          code: Source text that defines the function.
          function_name: The function to call.
      ai_inference:
        doc: Sends the message to a Vertex AI model, and adds the answer to it.
        fields:
          endpoint: Full name of the model or its endpoint.
          service_account_email: The account that calls the model, if not Pub/Sub's own.
          unstructured_inference:
            doc: Sends the message as free-form JSON.
            fields:
              parameters: Settings to add to each request.
