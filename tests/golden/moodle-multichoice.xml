<?xml version='1.0' encoding='UTF-8'?>
<quiz>
  <!-- Written by clozecraft -->
  <question type="category">
    <category>
      <text><![CDATA[$course$/top/Year 9/Unit 4]]></text>
    </category>
  </question>
  <question type="multichoice">
    <name>
      <text><![CDATA[Boats &amp; &lt;storms&gt; - gap 1]]></text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p><span class="nolink">The boats _____ at dawn. Nobody had … a storm, so the crews were in … spirits.</span></p><p><span class="nolink">By noon the sky was black.</span></p>]]></text>
    </questiontext>
    <generalfeedback format="html">
      <text><![CDATA[]]></text>
    </generalfeedback>
    <tags>
      <tag>
        <text><![CDATA[B1]]></text>
      </tag>
    </tags>
    <defaultgrade>1</defaultgrade>
    <shuffleanswers>true</shuffleanswers>
    <single>true</single>
    <answernumbering>abc</answernumbering>
    <answer format="html" fraction="100">
      <text><![CDATA[left]]></text>
      <feedback format="html">
        <text><![CDATA[Yes&#58; 100&#37;.]]></text>
      </feedback>
    </answer>
    <answer format="html" fraction="0">
      <text><![CDATA[sank]]></text>
      <feedback format="html">
        <text><![CDATA[Not yet!]]></text>
      </feedback>
    </answer>
    <answer format="html" fraction="0">
      <text><![CDATA[broke]]></text>
      <feedback format="html">
        <text><![CDATA[]]></text>
      </feedback>
    </answer>
    <answer format="html" fraction="0">
      <text><![CDATA[stayed]]></text>
      <feedback format="html">
        <text><![CDATA[]]></text>
      </feedback>
    </answer>
  </question>
  <question type="multichoice">
    <name>
      <text><![CDATA[Boats &amp; &lt;storms&gt; - gap 2]]></text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p><span class="nolink">The boats … at dawn. Nobody had _____ a storm, so the crews were in … spirits.</span></p><p><span class="nolink">By noon the sky was black.</span></p>]]></text>
    </questiontext>
    <generalfeedback format="html">
      <text><![CDATA[]]></text>
    </generalfeedback>
    <tags>
      <tag>
        <text><![CDATA[B1]]></text>
      </tag>
    </tags>
    <defaultgrade>2</defaultgrade>
    <shuffleanswers>true</shuffleanswers>
    <single>true</single>
    <answernumbering>abc</answernumbering>
    <answer format="html" fraction="100">
      <text><![CDATA[forecast]]></text>
      <feedback format="html">
        <text><![CDATA[]]></text>
      </feedback>
    </answer>
    <answer format="html" fraction="0">
      <text><![CDATA[told]]></text>
      <feedback format="html">
        <text><![CDATA[]]></text>
      </feedback>
    </answer>
    <answer format="html" fraction="0">
      <text><![CDATA[meant]]></text>
      <feedback format="html">
        <text><![CDATA[]]></text>
      </feedback>
    </answer>
    <answer format="html" fraction="0">
      <text><![CDATA[sold]]></text>
      <feedback format="html">
        <text><![CDATA[]]></text>
      </feedback>
    </answer>
  </question>
  <question type="multichoice">
    <name>
      <text><![CDATA[Boats &amp; &lt;storms&gt; - gap 3]]></text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p><span class="nolink">The boats … at dawn. Nobody had … a storm, so the crews were in _____ spirits.</span></p><p><span class="nolink">By noon the sky was black.</span></p>]]></text>
    </questiontext>
    <generalfeedback format="html">
      <text><![CDATA[]]></text>
    </generalfeedback>
    <tags>
      <tag>
        <text><![CDATA[B1]]></text>
      </tag>
    </tags>
    <defaultgrade>1</defaultgrade>
    <shuffleanswers>true</shuffleanswers>
    <single>true</single>
    <answernumbering>abc</answernumbering>
    <answer format="html" fraction="100">
      <text><![CDATA[high]]></text>
      <feedback format="html">
        <text><![CDATA[]]></text>
      </feedback>
    </answer>
    <answer format="html" fraction="0">
      <text><![CDATA[tall]]></text>
      <feedback format="html">
        <text><![CDATA[]]></text>
      </feedback>
    </answer>
    <answer format="html" fraction="0">
      <text><![CDATA[upper]]></text>
      <feedback format="html">
        <text><![CDATA[]]></text>
      </feedback>
    </answer>
    <answer format="html" fraction="0">
      <text><![CDATA[steep]]></text>
      <feedback format="html">
        <text><![CDATA[]]></text>
      </feedback>
    </answer>
  </question>
</quiz>
