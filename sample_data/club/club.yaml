# An invented club. `acblmerge init` writes a club.yaml that explains every setting.
format: 1
name: Quillhaven Bridge Club
logo: logo.png
color: "#17594a"
site_address: https://quillhaven.example.org/results/
# This key is public, so it is fit only for the demo.
key: d3e0a1c47b95f2686c1e9b04a7f35d82
photos: photos
show_masterpoints: true
publish_pdf: true
hide:
  - Irwin Nettlegrave
aliases:
  Peg Thistlequay: Margaret Thistlequay
series:
  - name: Winter Ladder
    start: 2025-12-01
    end: 2026-02-28
    games: Monday afternoon open
    best: 8
    by: partnership
  - name: Thursday Cup
    start: 2026-03-01
    end: 2026-05-31
    games: Thursday evening
    best: 4
notice:
  text: New lessons start on the first Tuesday of every month.
pages: pages
links:
  Find a partner: https://quillhaven.example.org/partners
time_zone: America/Los_Angeles
schedule:
  weekly:
    - Monday 12:30 pm Open Pairs
    - Monday 12:30 pm 299er Pairs
    - Thursday 7 pm Open Pairs
  extra:
    - 2026-12-31 1 pm Year's End Party
  cancelled:
    - 2026-11-26 Thanksgiving
    - 2026-12-31 7 pm New Year's Eve
