<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="puzzlestack">
  <schema id="io.github.puzzlestack.PuzzleStack" path="/io/github/puzzlestack/PuzzleStack/">
    <key name="window-size" type="(ii)">
      <default>(1080, 740)</default>
      <summary>Width and height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
  </schema>
</schemalist>
