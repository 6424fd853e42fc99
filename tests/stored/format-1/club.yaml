format: 1
name: Stored Club
color: '#14594a'
home_link: https://www.example.org/
site_address: https://www.example.org/results/
header_html: <p>Top</p>
footer_html: <p>Tail</p>
key: '0123456789abcdef'
sources:
  - C:\ACBLSCOR\GAMEFILE
show_masterpoints: true
publish_pdf: true
roster_overrides: false
lead_analysis: false
solver_seconds: 30
hold_hands: false
hide:
  - 7049692
aliases:
  Thea Harrowbeck: Alias Shown
season: {enabled: true, start: 2026-01-01, end: 2026-12-31, event: Pairs, min_sessions: 1, few_boards: 5}
field: {enabled: true, sample: 2, draws: 10, seed: 3}
