"""Every group of routes that the desk serves."""

from rtd_bot.desk.routes import forms, narration, pages, setup, start, takeover, world

BLUEPRINTS = (
    start.routes,
    takeover.routes,
    pages.routes,
    forms.routes,
    narration.routes,
    world.routes,
    setup.routes,
)
