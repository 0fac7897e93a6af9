SqlNode Operand() : { SqlNode e; Token first = getToken(1); }
{
  (
    e = Literal()
  | <PARAMETER> { e = parameter(); }
  | LOOKAHEAD({ atParenthesizedQuery() }) e = ParenthesizedQuery()
    { e = subquery(Subquery.Form.SCALAR, null, null, e, first); }
  | e = ParenthesizedList()
    [
      LOOKAHEAD({ atWord("overlaps") && getToken(2).kind == LPAREN }) first = <IDENTIFIER>
      { e = operation("overlaps", first, e, ParenthesizedList()); }
    | <DOT> ( Label() | <STAR> ) { e = fieldOf(e); }
    ]
  | e = Case()
  | <CAST> <LPAREN> e = Expression() <AS> e = CastTo(e, first) <RPAREN>
  | (
      <CURRENT_DATE> | <CURRENT_TIME> | <CURRENT_TIMESTAMP> | <LOCALTIME> | <LOCALTIMESTAMP>
    | <CURRENT_CATALOG> | <CURRENT_ROLE> | <CURRENT_USER> | <SESSION_USER> | <USER>
    | <CURRENT_SCHEMA> [ <LPAREN> <RPAREN> ]
    )
    { e = function(first.image, first); }
  | e = ArrayConstructor()
  | ( <LEFT> | <RIGHT> ) e = FunctionCall(first.image, first)
  | e = NamedOperand()
  )
  { return e; }
}

SqlNode ArrayConstructor() :
{ List<SqlNode> list = new ArrayList<SqlNode>(); SqlNode query; Token array; }
{
  array = <ARRAY>
  (
    query = ParenthesizedQuery() { return arrayOf(query, array); }
  | <LBRACKET> { enter(); }
    [ <LBRACKET> { refuse("an array of more than one dimension"); } | ExpressionCommaList2(list) ]
    <RBRACKET> { leave(); return new Operation(Operation.ARRAY, list, pos(array)); }
  )
}

SqlNode Literal() : { Constant.Form form; }
{
  (
    <NUMBER> { form = Constant.Form.NUMBER; }
  | <STRING> { form = Constant.Form.STRING; }
  | ( <TRUE> | <FALSE> ) { form = Constant.Form.BOOLEAN; }
  | <NULL> { form = Constant.Form.NULL; }
  | <DEFAULT_> { form = Constant.Form.DEFAULT; }
  )
  { return new Constant(form, token.image, getPos()); }
}

/** An expression in parentheses, or a row of several. */
SqlNode ParenthesizedList() : { List<SqlNode> list = new ArrayList<SqlNode>(); Token open; }
{
  open = <LPAREN> ExpressionCommaList2(list) <RPAREN>
  { return list.size() == 1 ? list.get(0) : new Operation(Operation.ROW, list, pos(open)); }
}

/** What starts with a name: a column, a call, or a constant after its type. */
SqlNode NamedOperand() : { SqlNode e; SqlIdentifier id; SqlType type; Token first = getToken(1); }
{
  (
    LOOKAHEAD({ at(EXISTS) && getToken(2).kind == LPAREN }) <EXISTS> e = ParenthesizedQuery()
    { e = subquery(Subquery.Form.EXISTS, null, null, e, first); }
  | LOOKAHEAD({ at(ROW) && getToken(2).kind == LPAREN }) <ROW> e = ParenthesizedList()
    { checkRow(e); }
  | LOOKAHEAD({ at(EXTRACT, OVERLAY, POSITION, SUBSTRING, TRIM) && getToken(2).kind == LPAREN })
    e = KeywordCall()
  | LOOKAHEAD({ at(INTERVAL) && getToken(2).kind == STRING }) e = Interval()
  | LOOKAHEAD({ atTypedConstant() }) type = Type() <STRING>
    { e = new Cast(string(token.image), type, pos(first)); }
  | id = CompoundIdentifier() { e = id; } [ e = FunctionCall(functionName(id), first) { e = expandingArray(e, first); } ]
  )
  { return e; }
}

SqlNode Interval() : { Token interval, amount; String text; }
{
  interval = <INTERVAL> amount = <STRING> { text = amount.image; }
  [
    LOOKAHEAD({ atWord("year", "month", "day", "hour", "minute", "second") }) <IDENTIFIER>
    { text = withUnit(text); }
    [ LOOKAHEAD({ at(LPAREN) && !token.image.equals("second") }) <LPAREN> <NUMBER> <RPAREN> ]
    [ LOOKAHEAD(1) <TO> { refuse("a range of interval fields"); } ]
  ]
  {
    SqlNode constant = new Constant(Constant.Form.STRING, text, pos(amount));
    return new Cast(constant, SqlType.INTERVAL, pos(interval));
  }
}

/** Gives conditions and results in turn, and last the result of ELSE. */
SqlNode Case() :
{ List<SqlNode> list = new ArrayList<SqlNode>(); SqlNode e, subject = null; Token first, when; }
{
  first = <CASE> { enter(); } [ subject = Expression() ]
  (
    when = <WHEN> e = Expression()
    { list.add(subject == null ? e : operation("=", when, subject, e)); }
    <THEN> e = Expression() { list.add(e); }
  )+
  ( <ELSE> e = Expression() | { e = new Constant(Constant.Form.NULL, "null", getPos()); } )
  <END> { leave(); list.add(e); return new Operation("case", list, pos(first)); }
}

SqlNode FunctionCall(String name, Token first) :
{
  List<SqlNode> arguments = new ArrayList<SqlNode>(), order;
  FunctionCall.Clauses clauses = new FunctionCall.Clauses();
  SqlNode e;
}
{
  <LPAREN>
  [
    <STAR> { arguments.add(SqlIdentifier.star(getPos())); }
  | [ <ALL> | <DISTINCT> { clauses.distinct(); } ]
    e = Argument() { arguments.add(e); } ( <COMMA> e = Argument() { arguments.add(e); } )*
    [ order = OrderBy() { clauses.order(order); } ]
  ]
  <RPAREN>
  [ LOOKAHEAD(2) <WITHIN> <GROUP> <LPAREN> order = OrderBy() <RPAREN> { clauses.within(order); } ]
  [ LOOKAHEAD(2) <FILTER> <LPAREN> <WHERE> e = Expression() <RPAREN> { clauses.filter(e); } ]
  [
    LOOKAHEAD(2) <OVER> ( e = WindowSpecification() | e = SimpleIdentifier() )
    { clauses.window(e); }
  ]
  { return new FunctionCall(name, arguments, clauses, pos(first)); }
}

SqlNode Argument() : { SqlIdentifier name; SqlNode e; }
{
  LOOKAHEAD({ getToken(2).kind == ARROW }) name = SimpleIdentifier() <ARROW> e = Expression()
  { return new Alias(e, name, List.of()); }
| e = Expression() { return e; }
}

/** The functions whose arguments are parted by words. */
SqlNode KeywordCall() :
{
  List<SqlNode> list = new ArrayList<SqlNode>();
  SqlNode e;
  Token first = getToken(1);
  String name = first.image;
}
{
  (
    <EXTRACT> <LPAREN> ( Identifier() | <STRING> ) { list.add(string(token.image)); }
    <FROM> e = Expression() { list.add(e); }
  | <POSITION> <LPAREN> e = OtherOperation() { list.add(e); }
    <IN> e = OtherOperation() { list.add(e); }
  | <SUBSTRING> <LPAREN> ExpressionCommaList2(list)
    [ <FROM> e = Expression() { list.add(e); } ]
    [
      <FOR>
      { if (list.size() == 1) { list.add(new Constant(Constant.Form.NUMBER, "1", getPos())); } }
      e = Expression() { list.add(e); }
    ]
  | <OVERLAY> <LPAREN> ExpressionCommaList2(list)
    [
      <PLACING> e = Expression() { list.add(e); } <FROM> e = Expression() { list.add(e); }
      [ <FOR> e = Expression() { list.add(e); } ]
    ]
  | <TRIM> <LPAREN> { name = "btrim"; }
    [ <BOTH> | <LEADING> { name = "ltrim"; } | <TRAILING> { name = "rtrim"; } ]
    (
      <FROM> ExpressionCommaList2(list)
    | ExpressionCommaList2(list) [ <FROM> e = Expression() { list.add(0, e); } ]
    )
  )
  <RPAREN> { return new FunctionCall(name, list, new FunctionCall.Clauses(), pos(first)); }
}
