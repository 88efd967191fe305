"""绝句 and 律诗: length, rhyme and tones."""
