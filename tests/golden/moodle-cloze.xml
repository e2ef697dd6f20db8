<?xml version='1.0' encoding='UTF-8'?>
<quiz>
  <!-- Written by clozecraft -->
  <question type="category">
    <category>
      <text><![CDATA[$course$/top/Year 9/Unit 4]]></text>
    </category>
  </question>
  <question type="cloze">
    <name>
      <text><![CDATA[Boats &amp; &lt;storms&gt;]]></text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p><span class="nolink">The boats </span>{1:MULTICHOICE_S:=left#Yes&amp;\#58; 100&amp;\#37;.~sank#Not yet!~broke~stayed}<span class="nolink"> at dawn. Nobody had </span>{2:MULTICHOICE_S:=forecast~told~meant~sold}<span class="nolink"> a storm, so the crews were in </span>{1:MULTICHOICE_S:=high~tall~upper~steep}<span class="nolink"> spirits.</span></p><p><span class="nolink">By noon the sky was black.</span></p>]]></text>
    </questiontext>
    <generalfeedback format="html">
      <text><![CDATA[]]></text>
    </generalfeedback>
    <tags>
      <tag>
        <text><![CDATA[B1]]></text>
      </tag>
    </tags>
  </question>
</quiz>
