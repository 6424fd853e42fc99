<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ site.site_address }}</id>
  <title>{{ site.name }}</title>
  <author><name>{{ site.name }}</name></author>
  <link href="{{ site.site_address }}{{ paths.HOME }}"/>
  <link rel="self" href="{{ site.site_address }}{{ paths.FEED }}"/>
  <updated>{{ entries | map(attribute=1) | max | default("1970-01-01T00:00:00Z") }}</updated>
  {% for card, updated, corrected in entries %}
    <entry>
      <id>{{ site.site_address }}{{ card.heading.address }}/</id>
      <title>{{ card.heading.name }}, {{ card.heading | when }}</title>
      <link href="{{ site.site_address }}{{ card.path }}"/>
      <updated>{{ updated }}</updated>
      <summary>{% if corrected %}Corrected on {{ corrected.date() | long_date }}. {% endif %}{{ "Provisional. " if card.provisional }}{{ card.winners_text or card.facts | join(", ") }}</summary>
    </entry>
  {% endfor %}
</feed>
