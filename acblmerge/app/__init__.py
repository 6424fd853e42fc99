"""The director's window: pages in the browser for what the club commands do. See docs/director.md."""
