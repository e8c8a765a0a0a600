def greet(request):
    return f"Hello, {request.args.get('name', 'stranger')}.\n", {"Content-Type": "text/plain"}
