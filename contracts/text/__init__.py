"""Text forms for people. Each role has a module here with `render(request, answer)`."""
