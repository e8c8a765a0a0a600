import base64
import os

import functions_framework
from google.cloud import storage


@functions_framework.cloud_event
def file_order(event):
    order = base64.b64decode(event.data["message"]["data"])
    receipts = storage.Client().bucket(os.environ["RECEIPTS"])
    receipts.blob(event["id"]).upload_from_string(order)
