import json


def jobs_in(event):
    return [json.loads(record["body"]) for record in event.get("Records", [])]
