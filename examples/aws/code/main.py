from jobs import jobs_in


def handle(event, context):
    for job in jobs_in(event):
        print("done:", job)
