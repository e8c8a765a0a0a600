def greet(request):
    return "Hello.\n"
