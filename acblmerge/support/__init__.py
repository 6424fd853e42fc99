"""What every stage needs and none owns: problems, limits, the cache, text decoding and safe writes."""
