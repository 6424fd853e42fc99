"""The check for large text finds what it is meant to."""

from tests.support.layout import large_text_faults


def test_faults_are_found_only_at_the_sizes_that_have_them(visit):
    page = visit("about:blank")
    page.set_content("""
        <style>b { float: left; width: 90px; white-space: nowrap } b::before { content: "Long label" }</style>
        <p><b></b>+170</p>
        <p style="width: 80px; overflow-wrap: break-word">53.76%</p>
        <p style="width: 12rem">Wide</p>
        <p><i style="position: absolute; width: 1px; overflow: hidden">Unseen</i>Seen</p>
        <p style="position: fixed; top: 0">A layer above</p>""")
    assert large_text_faults(page, [(280, 100)]) == []
    assert large_text_faults(page, [(280, 200)]) == [
        "280 px, text 200%: scrolls sideways",
        "280 px, text 200%: '+170' overlaps 'Long label'",
        "280 px, text 200%: '53.76%' is broken across lines",
    ]
