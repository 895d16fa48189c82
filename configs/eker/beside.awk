# Prints Tables 5 and 6 of Eker et al. beside ours, as Markdown. Its arguments are paper.csv, and then the
# tables/objective.csv of table5.toml and table6.toml.
BEGIN {
  FS = ","
  columns = split("HGS GWO AO AOA AOA", theirs, " ")
  split("hgs gwo aquila arithmetic archimedes", ours, " ")
}

FNR == 1 {
  for (k = 1; k <= NF; ++k) at[$k] = k
  next
}

NR == FNR {
  paper[$at["problem"], $at["algorithm"], $at["statistic"]] = $at["value"] + 0
  if (($at["table"] == 5 || $at["table"] == 6) && !seen[$at["problem"]]++)
    problems[$at["table"], ++count[$at["table"]]] = $at["problem"]
  next
}

{
  name = $at["problem"]
  sub(/ .*/, "", name)
  sub(/^classical\//, "", name)
  sub(/^cec2017\/F/, "C", name)
  best[name, $at["algorithm"]] = $at["best"] + 0
  worst[name, $at["algorithm"]] = $at["worst"] + 0
}

function short(value, text) {
  text = sprintf("%.4g", value)
  sub(/e\+0?/, "e", text)
  sub(/e-0/, "e-", text)
  return text
}

function range(least, most) { return short(least) == short(most) ? short(least) : short(least) " to " short(most) }

# The paper prints about five digits, and an error under 1e-8 counts as none.
function at_most(low, high) { return low <= high + 1e-4 * (high < 0 ? -high : high) + 1e-8 }

END {
  for (table = 5; table <= 6; ++table) {
    printf "%s### Table %d\n\n", (table == 5 ? "" : "\n"), table
    print "| | HGS | `hgs` | GWO | `gwo` | AO | `aquila` | AOA | `arithmetic` | `archimedes` |"
    print "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
    for (row = 1; row <= count[table]; ++row) {
      name = problems[table, row]
      printf "| %s |", name
      for (k = 1; k <= columns; ++k) {
        least = paper[name, theirs[k], "best"]
        most = paper[name, theirs[k], "worst"]
        if (k == 1 || theirs[k] != theirs[k - 1]) printf " %s |", range(least, most)
        overlaps = at_most(best[name, ours[k]], most) && at_most(least, worst[name, ours[k]])
        overlapping[table, k] += overlaps
        printf " %s%s |", range(best[name, ours[k]], worst[name, ours[k]]), (overlaps ? "" : " †")
      }
      print ""
    }
    printf "| Overlaps, of %d |", count[table]
    for (k = 1; k <= columns; ++k) printf "%s %d |", (k < columns ? " |" : ""), overlapping[table, k]
    print ""
  }
}
