<#-- The statements that change rows. -->

/** CASCADE follows foreign keys, and IDENTITY is about sequences: there are neither. */
StatementNode Truncate() : { List<Name> tables; }
{
  <TRUNCATE> [ <TABLE> ] [ <ONLY> ] tables = QualifiedNames()
  [ LOOKAHEAD({ atWord("restart", "continue") }) <IDENTIFIER> Keyword("identity") ]
  [ <CASCADE> | <RESTRICT> ]
  { return new TruncateNode(source, tables); }
}

StatementNode Change() :
{ ChangeNode.Clauses clauses = new ChangeNode.Clauses(); StatementNode node; SqlWith with; }
{
  [ with = WithQueries() { clauses.with(with); } ]
  ( node = Insert(clauses) | node = Update(clauses) | node = Delete(clauses) )
  { return node; }
}

/** A WITH that has no body. */
SqlWith WithQueries() : { SqlNodeList items; SqlNode item; Token recursive = null; }
{
  <WITH> { items = new SqlNodeList(getPos()); } [ LOOKAHEAD(1) recursive = <RECURSIVE> ]
  item = WithItem() { items.add(item); } ( <COMMA> item = WithItem() { items.add(item); } )*
  {
    return recursive == null
        ? new SqlWith(items.getParserPosition(), items, SqlNodeList.EMPTY)
        : new RecursiveWith(items, SqlNodeList.EMPTY);
  }
}

StatementNode Insert(ChangeNode.Clauses clauses) :
{
  Name name; List<Name> columns = List.of(); SqlNode rows; OnConflict onConflict = null;
  Set<Modifier> modifiers = noModifiers(); List<PartitionName> partitions;
}
{
  <INSERT>
  ( <INTO> | Keyword("overwrite") [ <INTO> | <TABLE> ] { modifiers.add(Modifier.OVERWRITE); } )
  name = QualifiedName() { clauses.table(name); }
  [ <AS> name = SimpleName() { clauses.alias(name); } ] partitions = PartitionNames()
  [ LOOKAHEAD({ at(LPAREN) && !atParenthesizedQuery() }) columns = ColumnNames() ]
  (
    rows = Query()
  | LOOKAHEAD({ at(DEFAULT_) && columns.isEmpty() }) <DEFAULT_> { rows = defaultValues(); } <VALUES>
  )
  [
    onConflict = OnConflict(clauses)
    { if (!modifiers.isEmpty()) { refuse("ON CONFLICT in INSERT OVERWRITE"); } }
  ]
  Returning(clauses)
  { return new InsertNode(source, clauses, partitions, columns, rows, onConflict, modifiers); }
}

OnConflict OnConflict(ChangeNode.Clauses clauses) :
{ List<Name> columns = List.of(); Name constraint = null; List<Assignment> set = List.of(); }
{
  <ON> Keyword("conflict")
  [
    columns = ColumnNames() [ <WHERE> { refuse("the condition of a partial index"); } ]
  | <ON> <CONSTRAINT> constraint = SimpleName()
  ]
  <DO>
  (
    Keyword("nothing")
  | <UPDATE> { checkConflictTarget(columns, constraint); } set = Assignments() Where(clauses)
  )
  { return new OnConflict(columns, constraint, set); }
}

StatementNode Update(ChangeNode.Clauses clauses) : { List<Assignment> set; SqlNode from; }
{
  <UPDATE> Target(clauses) set = Assignments()
  [ <FROM> from = From() { clauses.from(from); } ] Where(clauses) Returning(clauses)
  { return new UpdateNode(source, clauses, set); }
}

StatementNode Delete(ChangeNode.Clauses clauses) : { SqlNode from; }
{
  <DELETE> <FROM> Target(clauses)
  [ <USING> from = From() { clauses.from(from); } ] Where(clauses) Returning(clauses)
  { return new DeleteNode(source, clauses); }
}

void Target(ChangeNode.Clauses clauses) : { Name name; }
{
  [ <ONLY> ] name = QualifiedName() { clauses.table(name); }
  [
    LOOKAHEAD({ !at(SET, USING, WHERE, RETURNING, EOF) })
    [ <AS> ] name = SimpleName() { clauses.alias(name); }
  ]
}

List<Assignment> Assignments() :
{ List<Assignment> all = new ArrayList<Assignment>(); Assignment next; }
{
  <SET> next = Assignment() { all.add(next); } ( <COMMA> next = Assignment() { all.add(next); } )*
  { return all; }
}

Assignment Assignment() :
{ Name column; List<Name> columns; SqlNode e; List<SqlNode> values = new ArrayList<SqlNode>(); }
{
  column = SimpleName() <EQUALS> e = Expression()
  { return Assignment.ofValues(List.of(column), List.of(e)); }
| columns = ColumnNames() <EQUALS>
  (
    LOOKAHEAD({ atParenthesizedQuery() }) e = ParenthesizedQuery()
    { return Assignment.ofQuery(columns, e); }
  | [ <ROW> ] <LPAREN> ExpressionCommaList2(values) <RPAREN>
    { return Assignment.ofValues(columns, values); }
  )
}

void Where(ChangeNode.Clauses clauses) : { SqlNode condition; }
{
  condition = WhereOpt() { clauses.condition(condition); }
}

void Returning(ChangeNode.Clauses clauses) : { List<SqlNode> items; }
{
  [ <RETURNING> items = SelectList() { clauses.returning(items); } ]
}
