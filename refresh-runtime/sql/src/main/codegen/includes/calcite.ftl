<#--
  The productions of Calcite's template that read what PostgreSQL reads. They call ours for
  expressions and names. The rest of the template is left out: it would accept another dialect.
-->
<#assign template><#include "/@calcite/Parser.jj" parse=false></#assign>

<#function production name>
  <#local found = template?matches(r"(?ms)^[\w<>]+ " + name + r"\(.*?\{.*?\}\s*^\{.*?^\}")>
  <#return found[0]
      ?replace(r",?\s*(ExprContext\.\w+|(ExprContext )?exprContext)", "", "r")
      ?replace(r"LOOKAHEAD\(2\)\s*<COMMA>", "<COMMA>", "r")
      ?replace(".end(this)", ".add(getPos()).pos()")>
</#function>

<#list [
    "AllOrDistinct", "SelectList", "Natural", "WhereOpt", "GroupingElementList", "HavingOpt",
    "OrderItem", "ExpressionCommaList", "ExpressionCommaList2", "SimpleIdentifierCommaList",
    "ParenthesizedSimpleIdentifierList"
  ] as name>
${production(name)}
</#list>

<#-- Without its hook for other kinds of join. -->
${production("JoinType")?replace(r"(?s)LOOKAHEAD.*</#list>", "", "r")}

<#-- Allowed wherever it is called. -->
${production("OrderBy")
    ?replace("boolean accept", "")
    ?replace(r"(?s)if \(!accept\) \{.*?\}", "", "r")}

<#-- ROLLUP and CUBE are not reserved. -->
${production("GroupingElement")
    ?replace("<(ROLLUP|CUBE)>", "LOOKAHEAD(2) <$1>", "r")
    ?replace("LOOKAHEAD(3)", "LOOKAHEAD(2)")}
