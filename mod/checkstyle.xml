<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These are the checks that it and javac do not make. -->
<module name="Checker">
  <property name="fileExtensions" value="java"/>
  <module name="FileLength">
    <property name="max" value="600"/>
  </module>
  <module name="LineLength">
    <property name="max" value="120"/>
    <property name="ignorePattern" value="^import "/>
  </module>
  <module name="TreeWalker">
    <module name="IllegalImport">
      <property name="id" value="NoGameImports"/>
      <property name="illegalPkgs" value="net.minecraft, com.mojang, org.spongepowered, org.lwjgl, dev.bricktrace.minecraft"/>
    </module>
    <module name="IllegalImport">
      <property name="id" value="NoLoaderImports"/>
      <property name="illegalPkgs" value="net.fabricmc, net.neoforged, dev.bricktrace.fabric, dev.bricktrace.neoforge"/>
    </module>
    <module name="SuppressionXpathSingleFilter">
      <property name="id" value="NoLoaderImports"/>
      <property name="files" value="[\\/](fabric|neoforge|gametest|tests[\\/]mod)[\\/]"/>
    </module>
    <module name="SuppressionXpathSingleFilter">
      <property name="id" value="NoGameImports"/>
      <property name="files" value="[\\/](minecraft|fabric|neoforge|gametest|tests[\\/]mod)[\\/]"/>
    </module>
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="ConstantName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="TypeName"/>
    <module name="ModifierOrder"/>
    <module name="RedundantModifier"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="InnerAssignment"/>
    <module name="MissingOverride"/>
    <module name="MissingSwitchDefault"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="NestedIfDepth"/>
    <module name="NestedForDepth">
      <property name="max" value="2"/>
    </module>
    <module name="MethodLength">
      <property name="max" value="70"/>
    </module>
    <module name="CyclomaticComplexity">
      <property name="max" value="20"/>
    </module>
  </module>
</module>
