<#-- One production for each of PostgreSQL's levels of precedence, loosest first. -->
<#macro leftAssociative name operand operators>
SqlNode ${name}() : { SqlNode left, right; Token operator; }
{
  left = ${operand}()
  (
    LOOKAHEAD(1) ( ${operators} ) { operator = token; }
    (
      right = ${operand}() { left = operation(operator.image, operator, left, right); }
    | left = Quantified(left, operator, null)
    )
  )*
  { return left; }
}
</#macro>

<#-- A chain of ANDs or ORs is one node, so its length does not count as depth. -->
<#macro chain name operand word>
SqlNode ${name}() : { SqlNode first, next; List<SqlNode> all; }
{
  first = ${operand}()
  [
    <${word}> next = ${operand}() { all = startList(first); all.add(next); }
    ( <${word}> next = ${operand}() { all.add(next); } )*
    { return new Operation("${word?lower_case}", all, first.getParserPosition()); }
  ]
  { return first; }
}
</#macro>

<@chain "Expression" "Conjunction" "OR"/>
<@chain "Conjunction" "Negation" "AND"/>

SqlNode Negation() : { SqlNode e; Token not; }
{
  not = <NOT> { enter(); } e = Negation() { leave(); return operation("not", not, e); }
| e = IsTest() { return e; }
}

SqlNode IsTest() : { SqlNode e, other; Token is, not; }
{
  e = Comparison()
  (
    is = <IS> { not = null; } [ not = <NOT> ]
    (
      <NULL> { e = operation(not == null ? "is_null" : "is_not_null", is, e); not = null; }
    | ( <TRUE> | <FALSE> ) { e = operation("is_" + token.image, is, e); }
    | <UNKNOWN> { e = operation("is_null", is, negated(is, e)); }
    | <DISTINCT> <FROM> other = Comparison() { e = operation("is_distinct_from", is, e, other); }
    )
    { e = negated(not, e); }
  | <ISNULL> { e = operation("is_null", token, e); }
  | <NOTNULL> { e = operation("is_not_null", token, e); }
  )*
  { return e; }
}

SqlNode Comparison() : { SqlNode left, right; Token operator; }
{
  left = Predicate()
  [
    ( <EQUALS> | <COMPARISON> ) { operator = token; }
    (
      left = Quantified(left, operator, null)
    | ( right = Predicate() | LOOKAHEAD({ at(NOT) }) right = NegatedOperand() )
      { return operation(operator.image, operator, left, right); }
    )
  ]
  { return left; }
}

/** Under NOT, which the caller applies, ANY and ALL change places. */
SqlNode Quantified(SqlNode left, Token operator, Token not) : { SqlNode right; Subquery.Form form; }
{
  ( <ANY> | <SOME> | <ALL> )
  { form = token.kind == ALL == (not == null) ? Subquery.Form.ALL : Subquery.Form.ANY; }
  (
    LOOKAHEAD({ atParenthesizedQuery() }) right = ParenthesizedQuery()
    { return overQuery(left, operator, form, right); }
  | <LPAREN> right = Expression() <RPAREN> { return overArray(left, operator, form, right); }
  )
}

SqlNode NegatedOperand() : { SqlNode e; Token not; }
{
  not = <NOT> e = Predicate() { return negated(not, e); }
}

SqlNode Predicate() :
{ SqlNode e, low, high; List<SqlNode> list; Token operator, not = null, symmetric = null; }
{
  e = OtherOperation()
  [
    LOOKAHEAD(1) [ not = <NOT> ]
    (
      operator = <BETWEEN> [ <ASYMMETRIC> | symmetric = <SYMMETRIC> ]
      low = OtherOperation() <AND> high = OtherOperation()
      {
        e = symmetric == null
            ? operation("between", operator, e, low, high)
            : operation("or", operator, operation("between", operator, e, low, high),
                operation("between", operator, e, high, low));
      }
    | operator = <IN>
      (
        LOOKAHEAD({ atParenthesizedQuery() }) low = ParenthesizedQuery()
        { e = subquery(Subquery.Form.ANY, e, "=", low, operator); }
      | <LPAREN> { list = startList(e); } ExpressionCommaList2(list) <RPAREN>
        { e = new Operation("in", list, pos(operator)); }
      )
    | ( operator = <LIKE> | operator = <ILIKE> | operator = <SIMILAR> <TO> )
      (
        e = Quantified(e, operator, not)
      | { list = startList(e); } e = OtherOperation() { list.add(e); }
        [ LOOKAHEAD(1) <ESCAPE> e = OtherOperation() { list.add(e); } ]
        { e = new Operation(operator.image, list, pos(operator)); }
      )
    )
  ]
  { return negated(not, e); }
}

/** An operator that is written with its schema has this precedence, whichever it is. */
SqlNode OtherOperation() : { SqlNode left, right; Token operator; }
{
  left = Sum()
  (
    LOOKAHEAD({ at(OPERATOR) || atQualifiedOperator() })
    (
      operator = <OPERATOR>
    | <IDENTIFIER> <LPAREN> <IDENTIFIER> <DOT>
      ( <OPERATOR> | <EQUALS> | <COMPARISON> | <SIGN> | <STAR> | <DIVISION> | <CARET> )
      { operator = token; } <RPAREN>
    )
    (
      right = Sum() { left = operation(operator.image, operator, left, right); }
    | left = Quantified(left, operator, null)
    )
  )*
  { return left; }
}
<@leftAssociative "Sum" "Product" "<SIGN>"/>
<@leftAssociative "Product" "Power" "<STAR> | <DIVISION>"/>
<@leftAssociative "Power" "AtTimeZone" "<CARET>"/>

SqlNode AtTimeZone() : { SqlNode e, zone; Token at; }
{
  e = Signed()
  (
    LOOKAHEAD(2)
    (
      at = <AT> <TIME> <ZONE> zone = Signed() { e = function("timezone", at, zone, e); }
    | <COLLATE> Label() [ LOOKAHEAD(1) <DOT> Label() ] { checkCollation(); }
    )
  )*
  { return e; }
}

SqlNode Signed() : { SqlNode e; Token sign; }
{
  sign = <SIGN> { enter(); } e = Signed() { leave(); return signed(sign, e); }
| sign = <OPERATOR> { enter(); } e = Sum() { leave(); return operation(sign.image, sign, e); }
| e = Operand()
  (
    sign = <DOUBLE_COLON> e = CastTo(e, sign)
  | e = Subscript(e)
  )*
  { return e; }
}

SqlNode CastTo(SqlNode value, Token at) : { SqlType type; }
{
  LOOKAHEAD({ atObjectType() }) [ LOOKAHEAD(2) <IDENTIFIER> <DOT> ] <IDENTIFIER>
  { return function(token.image, at, value); }
| type = Type() { return new Cast(value, type, pos(at)); }
}

SqlNode Subscript(SqlNode array) : { SqlNode e, from, to; Token open; }
{
  open = <LBRACKET> { enter(); from = number(1); to = number(Integer.MAX_VALUE); }
  (
    <COLON> [ to = Expression() ] { e = operation(Operation.SLICE, open, array, from, to); }
  | from = Expression() { e = operation(Operation.SUBSCRIPT, open, array, from); }
    [ <COLON> [ to = Expression() ] { e = operation(Operation.SLICE, open, array, from, to); } ]
  )
  <RBRACKET> { leave(); return e; }
}
