import json
import os

import boto3

notes = boto3.resource("dynamodb").Table(os.environ["TABLE"])


def handle(event, context):
    key = {"id": event["pathParameters"]["id"]}
    method = event["requestContext"]["http"]["method"]
    if method == "DELETE":
        notes.delete_item(Key=key)
        return {"statusCode": 204}
    if method == "PUT":
        notes.put_item(Item={**key, "text": event.get("body", "")})
        return {"statusCode": 204}
    note = notes.get_item(Key=key).get("Item")
    return {"statusCode": 200, "body": json.dumps(note)} if note else {"statusCode": 404}
