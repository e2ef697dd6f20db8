<?xml version='1.0' encoding='UTF-8'?>
<quiz>
  <!-- Written by clozecraft -->
  <question type="category">
    <category>
      <text><![CDATA[$course$/top/Year 9/Unit 4]]></text>
    </category>
  </question>
  <question type="gapselect">
    <name>
      <text><![CDATA[Boats &amp; &lt;storms&gt;]]></text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p><span class="nolink">The boats </span>[[1]]<span class="nolink"> at dawn. Nobody had </span>[[5]]<span class="nolink"> a storm, so the crews were in </span>[[9]]<span class="nolink"> spirits.</span></p><p><span class="nolink">By noon the sky was black.</span></p>]]></text>
    </questiontext>
    <generalfeedback format="html">
      <text><![CDATA[<p><span class="nolink">1. left&#58; Yes&#58; 100&#37;.<br>1. sank&#58; Not yet!</span></p>]]></text>
    </generalfeedback>
    <tags>
      <tag>
        <text><![CDATA[B1]]></text>
      </tag>
    </tags>
    <defaultgrade>4</defaultgrade>
    <shuffleanswers>1</shuffleanswers>
    <selectoption>
      <text><![CDATA[left]]></text>
      <group>1</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[sank]]></text>
      <group>1</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[broke]]></text>
      <group>1</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[stayed]]></text>
      <group>1</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[forecast]]></text>
      <group>2</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[told]]></text>
      <group>2</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[meant]]></text>
      <group>2</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[sold]]></text>
      <group>2</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[high]]></text>
      <group>3</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[tall]]></text>
      <group>3</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[upper]]></text>
      <group>3</group>
    </selectoption>
    <selectoption>
      <text><![CDATA[steep]]></text>
      <group>3</group>
    </selectoption>
  </question>
</quiz>
