<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>https://example.org/results/</id>
<title>Gold Club</title>
<author><name>Gold Club</name></author>
<link href="https://example.org/results/index.html"/>
<link rel="self" href="https://example.org/results/feed.xml"/>
<updated>2026-02-08T17:00:00Z</updated>
<entry>
<id>https://example.org/results/2026-02-08-afternoon-999001-a/</id>
<title>Individual, Sunday afternoon, February 8, 2026</title>
<link href="https://example.org/results/2026-02-08-afternoon-999001-a/index.html"/>
<updated>2026-02-08T17:00:00Z</updated>
<summary>1st: Hugo Juniperdene 75.00%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-02-07-afternoon-999001-a/</id>
<title>Board-a-Match, Saturday afternoon, February 7, 2026</title>
<link href="https://example.org/results/2026-02-07-afternoon-999001-a/index.html"/>
<updated>2026-02-07T17:00:00Z</updated>
<summary>Overall: Agnes Candlehurst and Elio Saffronbeck and Emil Birchcombe and Alma Coppershaw 68.75%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-02-06-afternoon-999001-a/</id>
<title>Swiss Teams, Friday afternoon, February 6, 2026</title>
<link href="https://example.org/results/2026-02-06-afternoon-999001-a/index.html"/>
<updated>2026-02-06T17:00:00Z</updated>
<summary>Overall: Agnes Wickerdene and Hugo Juniperdene and Joyce Kettlestead and Pearl Lindenby</summary>
</entry>
<entry>
<id>https://example.org/results/2026-02-05-afternoon-999001-a/</id>
<title>Swiss Teams, Thursday afternoon, February 5, 2026</title>
<link href="https://example.org/results/2026-02-05-afternoon-999001-a/index.html"/>
<updated>2026-02-05T17:00:00Z</updated>
<summary>Overall: Agnes Wickerdene and Hugo Juniperdene and Joyce Kettlestead and Pearl Lindenby 30 VP</summary>
</entry>
<entry>
<id>https://example.org/results/2026-02-04-afternoon-999001-a/</id>
<title>Open Pairs, Wednesday afternoon, February 4, 2026</title>
<link href="https://example.org/results/2026-02-04-afternoon-999001-a/index.html"/>
<updated>2026-02-04T17:00:00Z</updated>
<summary>N-S: Ivy Tansyby and Name withheld 4 IMPs; E-W: Agnes Candlehurst and Elio Saffronbeck 9 IMPs</summary>
</entry>
<entry>
<id>https://example.org/results/2026-02-03-evening-999001-a/</id>
<title>Open Pairs, Tuesday evening, February 3, 2026</title>
<link href="https://example.org/results/2026-02-03-evening-999001-a/index.html"/>
<updated>2026-02-03T22:00:00Z</updated>
<summary>Overall: Ivy Tansyby and Name withheld</summary>
</entry>
<entry>
<id>https://example.org/results/2026-02-03-afternoon-999001-a/</id>
<title>Open Pairs, Tuesday afternoon, February 3, 2026</title>
<link href="https://example.org/results/2026-02-03-afternoon-999001-a/index.html"/>
<updated>2026-02-03T17:00:00Z</updated>
<summary>Session 1: Agnes Candlehurst and Elio Saffronbeck 83.33%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-02-02-afternoon-999001-a/</id>
<title>Open Pairs, Monday afternoon, February 2, 2026</title>
<link href="https://example.org/results/2026-02-02-afternoon-999001-a/index.html"/>
<updated>2026-02-02T17:00:00Z</updated>
<summary>N-S: Agnes Wickerdene and Hugo Juniperdene 70.83%; E-W: Joyce Kettlestead and Pearl Lindenby 87.50%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-30-afternoon-999001-a/</id>
<title>Open Pairs, Friday afternoon, January 30, 2026</title>
<link href="https://example.org/results/2026-01-30-afternoon-999001-a/index.html"/>
<updated>2026-01-30T17:00:00Z</updated>
<summary>1st: Emil Birchcombe and Alma Coppershaw 60.63%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-30-afternoon-999001-b/</id>
<title>299er Pairs, Friday afternoon, January 30, 2026</title>
<link href="https://example.org/results/2026-01-30-afternoon-999001-b/index.html"/>
<updated>2026-01-30T17:00:00Z</updated>
<summary>N-S: Opal Candlemont and Lena Thimblevale 56.25%; E-W: Hana Barleycroft and Emil Maplethorpe 72.92%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-25-afternoon-999001-a/</id>
<title>Open Pairs, Sunday afternoon, January 25, 2026</title>
<link href="https://example.org/results/2026-01-25-afternoon-999001-a/index.html"/>
<updated>2026-01-25T17:00:00Z</updated>
<summary>1st: Malik Aldergate and Carmen Marrowcombe 68.96%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-25-afternoon-999001-b/</id>
<title>299er Pairs, Sunday afternoon, January 25, 2026</title>
<link href="https://example.org/results/2026-01-25-afternoon-999001-b/index.html"/>
<updated>2026-01-25T17:00:00Z</updated>
<summary>N-S: Gil Heronvale and Hector Nettlevale 58.33%; E-W: Gil Bramblemont and Felix Amberfold 58.33%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-20-afternoon-999001-a/</id>
<title>Open Pairs, Tuesday afternoon, January 20, 2026</title>
<link href="https://example.org/results/2026-01-20-afternoon-999001-a/index.html"/>
<updated>2026-01-20T17:00:00Z</updated>
<summary>1st: Malik Aldergate and Carmen Marrowcombe 65.83%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-20-afternoon-999001-b/</id>
<title>299er Pairs, Tuesday afternoon, January 20, 2026</title>
<link href="https://example.org/results/2026-01-20-afternoon-999001-b/index.html"/>
<updated>2026-01-20T17:00:00Z</updated>
<summary>N-S: Ned Wickermont and Kenji Lindenthorpe 66.67%; E-W: Gil Bramblemont and Felix Amberfold 56.25%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-15-afternoon-999001-a/</id>
<title>Open Pairs, Thursday afternoon, January 15, 2026</title>
<link href="https://example.org/results/2026-01-15-afternoon-999001-a/index.html"/>
<updated>2026-01-15T17:00:00Z</updated>
<summary>1st: Hugo Fennelfold and Alma Teaselwick 58.33%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-15-afternoon-999001-b/</id>
<title>299er Pairs, Thursday afternoon, January 15, 2026</title>
<link href="https://example.org/results/2026-01-15-afternoon-999001-b/index.html"/>
<updated>2026-01-15T17:00:00Z</updated>
<summary>N-S: Ned Wickermont and Kenji Lindenthorpe 58.33%; E-W: Hana Barleycroft and Emil Maplethorpe 62.50%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-10-afternoon-999001-a/</id>
<title>Open Pairs, Saturday afternoon, January 10, 2026</title>
<link href="https://example.org/results/2026-01-10-afternoon-999001-a/index.html"/>
<updated>2026-01-10T17:00:00Z</updated>
<summary>1st: Malik Aldergate and Carmen Marrowcombe 62.71%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-10-afternoon-999001-b/</id>
<title>299er Pairs, Saturday afternoon, January 10, 2026</title>
<link href="https://example.org/results/2026-01-10-afternoon-999001-b/index.html"/>
<updated>2026-01-10T17:00:00Z</updated>
<summary>N-S: Ned Wickermont and Kenji Lindenthorpe 52.08%; N-S: Opal Candlemont and Lena Thimblevale 52.08%; E-W: Rosa Nettlehurst and Bruno Gingerfold 54.17%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-05-afternoon-999001-a/</id>
<title>Open Pairs, Monday afternoon, January 5, 2026</title>
<link href="https://example.org/results/2026-01-05-afternoon-999001-a/index.html"/>
<updated>2026-01-05T17:00:00Z</updated>
<summary>1st: Malik Aldergate and Carmen Marrowcombe 62.71%</summary>
</entry>
<entry>
<id>https://example.org/results/2026-01-05-afternoon-999001-b/</id>
<title>299er Pairs, Monday afternoon, January 5, 2026</title>
<link href="https://example.org/results/2026-01-05-afternoon-999001-b/index.html"/>
<updated>2026-01-05T17:00:00Z</updated>
<summary>N-S: Ned Wickermont and Kenji Lindenthorpe 56.25%; N-S: Opal Candlemont and Lena Thimblevale 56.25%; E-W: Tomás Otterthorpe and Tomás Thimblewick 68.75%</summary>
</entry>
</feed>
