/** A query with its exact text. */
QueryNode QueryWithText() : { SqlNode query; Token first = getToken(1); }
{
  query = Query() { return new QueryNode(textFrom(first), query); }
}

QueryNode QueryEof() : { QueryNode query; }
{
  query = QueryWithText() <EOF> { return query; }
}

SqlNode ParenthesizedQuery() : { SqlNode query; Token open; }
{
  open = <LPAREN> query = Query() <RPAREN> { startOfQuery = open; return query; }
}

SqlNode Query() : { SqlWith with; SqlNode e; }
{
  with = WithQueries() e = OrderedQuery() { with.body = e; return with; }
| e = OrderedQuery() { return e; }
}

SqlNode WithItem() : { SqlIdentifier name; SqlNodeList columns = null; SqlNode query; }
{
  name = SimpleIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ]
  <AS> [ [ <NOT> ] <MATERIALIZED> ] <LPAREN>
  [ ( <INSERT> | <UPDATE> | <DELETE> ) { refuse(keyword() + " in WITH"); } ]
  query = Query() <RPAREN>
  [ LOOKAHEAD({ atWord("search", "cycle") }) <IDENTIFIER> { refuse(keyword() + " in WITH"); } ]
  { return new SqlWithItem(name.getParserPosition(), name, columns, query); }
}

SqlNode OrderedQuery() :
{ SqlNode query, offset = null, limit = null; SqlNodeList order = SqlNodeList.EMPTY; }
{
  query = UnionOrExcept() [ order = OrderBy() [ <USING> { refuse("ORDER BY with USING"); } ] ]
  [ limit = Limit() [ offset = Offset() ] | offset = Offset() [ limit = Limit() ] ]
  [ <FOR> { refuse("a locking clause"); } ]
  {
    return order.isEmpty() && offset == null && limit == null
        ? query
        : new SqlOrderBy(query.getParserPosition(), query, order, offset, limit);
  }
}

SqlNode Limit() : { SqlNode count; }
{
  <LIMIT>
  ( <ALL> { count = new Constant(Constant.Form.NULL, "null", getPos()); } | count = Expression() )
  { return count; }
| <FETCH> ( <FIRST> | <NEXT> )
  (
    LOOKAHEAD({ !at(ROW, ROWS) }) count = Signed()
  | { count = new Constant(Constant.Form.NUMBER, "1", getPos()); }
  )
  ( <ROW> | <ROWS> )
  ( <ONLY> | <WITH> <TIES> { count = operation(Operation.WITH_TIES, token, count); } )
  { return count; }
}

SqlNode Offset() : { SqlNode count; }
{
  <OFFSET> count = Expression() [ <ROW> | <ROWS> ] { return count; }
}

<#macro setOperator word>
  <${word}> { operator = SqlStdOperatorTable.${word}; }
  [ <DISTINCT> | <ALL> { operator = SqlStdOperatorTable.${word}_ALL; } ]
</#macro>

SqlNode UnionOrExcept() : { SqlNode left, right; SqlOperator operator; }
{
  left = Intersect()
  (
    ( <@setOperator "UNION"/> | <@setOperator "EXCEPT"/> ) right = Intersect()
    { left = call(operator, right.getParserPosition(), left, right); }
  )*
  { return left; }
}

SqlNode Intersect() : { SqlNode left, right; SqlOperator operator; }
{
  left = SimpleQuery()
  (
    <@setOperator "INTERSECT"/> right = SimpleQuery()
    { left = call(operator, right.getParserPosition(), left, right); }
  )*
  { return left; }
}

SqlNode SimpleQuery() : { SqlNode e; SqlParserPos pos; }
{
  ( e = Select() | e = Values() | e = ParenthesizedQuery() ) { return e; }
| <TABLE> { pos = getPos(); } e = CompoundIdentifier()
  { return new Select(List.of(SqlIdentifier.star(pos)), new Select.Clauses().from(e), pos); }
}

SqlNode Values() : { List<SqlNode> rows = new ArrayList<SqlNode>(); SqlNode row; SqlParserPos pos; }
{
  <VALUES> { pos = getPos(); }
  row = ValuesRow() { rows.add(row); } ( <COMMA> row = ValuesRow() { rows.add(row); } )*
  { return new ValuesList(rows, pos); }
}

SqlNode ValuesRow() : { List<SqlNode> values = new ArrayList<SqlNode>(); Token open; }
{
  open = <LPAREN> ExpressionCommaList2(values) <RPAREN>
  { return new Operation(Operation.ROW, values, pos(open)); }
}

SqlNode Select() :
{
  SqlParserPos pos; Select.Clauses clauses = new Select.Clauses(); SqlNode e;
  List<SqlNode> items, list = new ArrayList<SqlNode>();
}
{
  <SELECT> { pos = getPos(); }
  (
    LOOKAHEAD({ at(FROM) }) { items = List.of(); }
  | [
      <ALL>
    | <DISTINCT> [ <ON> <LPAREN> ExpressionCommaList2(list) <RPAREN> ] { clauses.distinct(list); }
    ]
    items = SelectList()
  )
  [ <INTO> { refuse("SELECT INTO"); } ]
  [ <FROM> e = From() { clauses.from(e); } ]
  e = WhereOpt() { clauses.where(e); }
  [
    <GROUP> <BY> [ <ALL> | <DISTINCT> { clauses.distinctGroupingSets(); } ]
    list = GroupingElementList() { clauses.groupBy(list); }
  ]
  e = HavingOpt() { clauses.having(e); }
  [ <WINDOW> NamedWindow(clauses) ( <COMMA> NamedWindow(clauses) )* ]
  { clauses.hints(takeHintsAfter(pos)); return new Select(items, clauses, pos); }
}

SqlNode SelectItem() : { SqlNode e; }
{
  <STAR> { return SqlIdentifier.star(getPos()); }
| e = Expression()
  [
    ( <AS> Label() | Identifier() )
    { e = new Alias(e, new SqlIdentifier(token.image, getPos()), List.of()); }
  ]
  { return e; }
}

SqlNode From() : { SqlNode left, right; SqlParserPos comma; }
{
  left = Joins()
  (
    <COMMA> { comma = getPos(); } right = Joins()
    {
      left = join(left, SqlLiteral.createBoolean(false, comma), JoinType.COMMA.symbol(comma), right,
          JoinConditionType.NONE, null);
    }
  )*
  { return left; }
}

/** In "a JOIN b JOIN c ON x ON y", the right side of the first join is the whole of the second. */
SqlNode Joins() :
{ SqlNode left, right, condition; SqlLiteral natural, type; JoinConditionType form; }
{
  left = TableReference()
  (
    LOOKAHEAD(1) natural = Natural() type = JoinType()
    (
      LOOKAHEAD({ natural.booleanValue() || type.getValue() == JoinType.CROSS })
      right = TableReference() { form = JoinConditionType.NONE; condition = null; }
    | { enter(); } right = Joins() { leave(); }
      (
        <ON> condition = Expression() { form = JoinConditionType.ON; }
      | <USING> condition = ParenthesizedSimpleIdentifierList() { form = JoinConditionType.USING; }
        [ LOOKAHEAD(1) <AS> { refuse("an alias after USING"); } ]
      )
    )
    { left = join(left, natural, type, right, form, condition); }
  )*
  { return left; }
}

SqlNode TableReference() : { SqlNode e; SqlIdentifier alias; List<SqlNode> columns = List.of(); }
{
  (
    <LATERAL>
    (
      e = ParenthesizedQuery() { e = call(SqlStdOperatorTable.LATERAL, e.getParserPosition(), e); }
    | e = TableOrFunction()
    )
  | LOOKAHEAD({ atParenthesizedQuery() }) e = ParenthesizedQuery()
  | <LPAREN> e = Joins() <RPAREN>
  | [ <ONLY> ] e = TableOrFunction()
    [ LOOKAHEAD({ e instanceof SqlIdentifier && at(FOR) && getToken(3).kind == AS }) e = AsOf(e) ]
  )
  [
    [ <AS> ] alias = SimpleIdentifier()
    [
      LOOKAHEAD({ at(LPAREN) && getToken(3).kind != COMMA && getToken(3).kind != RPAREN })
      { if (!(e instanceof TableFunction)) { throw syntaxError(); } }
      columns = TypedColumns() { e = ((TableFunction) e).giving(columns); columns = List.of(); }
    | columns = ParenthesizedSimpleIdentifierList()
    ]
    { e = new Alias(e, alias, columns); }
  ]
  [ <TABLESAMPLE> { refuse("TABLESAMPLE"); } ]
  { return e; }
}

SqlNode AsOf(SqlNode table) : { String axis; SqlNode moment; }
{
  <FOR> { if (!atWord("version", "system_time")) { throw syntaxError(); } }
  <IDENTIFIER> { axis = token.image; } <AS> { if (!atWord("of")) { throw syntaxError(); } }
  <IDENTIFIER> moment = Expression() { return new AsOf(table, axis, moment); }
}

SqlNode TableOrFunction() :
{ List<SqlNode> calls = new ArrayList<SqlNode>(); SqlNode e; boolean numbered = false; }
{
  (
    LOOKAHEAD({ at(ROWS) && getToken(2).kind == FROM }) <ROWS> <FROM> <LPAREN>
    e = NameOrCall() { calls.add(e); } ( <COMMA> e = NameOrCall() { calls.add(e); } )* <RPAREN>
  | e = NameOrCall() { if (e instanceof SqlIdentifier) { return e; } calls.add(e); }
  )
  [ LOOKAHEAD(2) <WITH> <ORDINALITY> { numbered = true; } ]
  { return new TableFunction(calls, numbered, List.of()); }
}

SqlNode NameOrCall() : { SqlIdentifier id; SqlNode e; Token first = getToken(1); }
{
  id = CompoundIdentifier() { e = id; } [ e = FunctionCall(functionName(id), first) ] { return e; }
}

/** Each column is the cast of its name to its type. */
List<SqlNode> TypedColumns() : { List<SqlNode> list = new ArrayList<SqlNode>(); SqlNode name; }
{
  <LPAREN> name = SimpleIdentifier() { list.add(new Cast(name, Type(), getPos())); }
  ( <COMMA> name = SimpleIdentifier() { list.add(new Cast(name, Type(), getPos())); } )*
  <RPAREN> { return list; }
}
