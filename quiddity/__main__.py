from quiddity.cli import app

app(prog_name="quiddity")
