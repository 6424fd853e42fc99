format: 1
name: Stored Club
key: '0123456789abcdef'
lead_analysis: false
season: {enabled: false}
field: {enabled: false}
hide:
  - Wilma Quarrington
