package io.pinotext.mc2pinot.table;

import static io.pinotext.mc2pinot.build.Workshop.schema;
import static io.pinotext.mc2pinot.build.Workshop.table;
import static io.pinotext.mc2pinot.input.InputFormat.JSON;
import static io.pinotext.mc2pinot.input.InputFormat.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.mc2pinot.archive.ArchiveCompression;
import io.pinotext.mc2pinot.build.BuildOptions;
import io.pinotext.mc2pinot.build.Workshop;
import io.pinotext.mc2pinot.build.WorkshopTest;
import io.pinotext.mc2pinot.input.InputFormat;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Set;
import org.testng.annotations.Test;

public class ColumnMatchingTest extends WorkshopTest {
  private static String computing(String column, String function) {
    return table(
        "",
        ",'ingestionConfig':{'transformConfigs':[{'columnName':'%s','transformFunction':'%s'}]}"
            .formatted(column, function));
  }

  @Test
  public void aMissingColumnIsRefusedWithItsNearMatchesUnlessAllowed() throws Exception {
    String query = "SELECT 1 AS id, 2 AS user_id";
    for (InputFormat format : InputFormat.values()) {
      Path file = format == JSON ? shop.copy(query, "FORMAT json") : shop.parquet(query);
      Workshop.Build build = shop.build(format, schema("ID:INT", "userId:INT"), file);
      assertRefused(build, "'userId' (near matches: 'user_id')", "--allow-missing-column userId");
      build.options(
          new BuildOptions(0, 0, ZoneOffset.UTC, Set.of("USERID"), ArchiveCompression.GZIP));
      assertThat(build.rows("ID", "userId")).containsExactly(Arrays.asList(1, null));
    }
  }

  @Test
  public void aJsonKeyInAnyRowOfAnyFileIsPresent() throws Exception {
    Path[] files = {shop.json("{'a':1}"), shop.json("{'a':2}", "{'B':null}")};
    assertThat(shop.build(JSON, schema("a:INT", "b:INT"), files).column("b"))
        .containsExactly(null, null, null);
  }

  @Test
  public void theExactSpellingWinsAndOtherClashesAreRefused() throws Exception {
    Path both = shop.json("{'ID':1,'id':2}", "{'id':3,'ID':4}");
    assertThat(shop.build(JSON, schema("id:INT"), both).column("id")).containsExactly(2, 3);
    assertRefused(shop.build(JSON, schema("Id:INT"), both), "row 1", "'ID' and 'id'");
  }

  @Test
  public void transformInputsMatchInAnyCaseAndMustExist() throws Exception {
    Path file = shop.parquet("SELECT 2 AS price");
    Workshop.Build build = shop.build(PARQUET, schema("Price:INT"), file);
    assertThat(build.table(computing("Price", "PRICE * 100")).column("Price")).containsExactly(200);
    assertRefused(
        shop.build(PARQUET, schema("cents:INT"), file).table(computing("cents", "price * prize")),
        "'prize' (near matches: 'price'), from which 'cents' is computed",
        "--allow-missing-column prize.");
    String filtering =
        table("", ",'ingestionConfig':{'filterConfig':{'filterFunction':'price < cost'}}");
    assertRefused(build.table(filtering), "'cost', which the filter reads");
  }

  @Test
  public void aFileMayNotLackWhatOthersHaveInATableThatFlattensStructs() throws Exception {
    Path whole = shop.parquet("SELECT 1 AS amount, {'a': 2} AS box, 3 AS unused");
    String table = table("", ",'ingestionConfig':{'complexTypeConfig':{}}");
    String schema = schema("amount:INT", "box.a:INT");
    assertRefused(
        shop.build(PARQUET, schema, whole, shop.parquet("SELECT {'a': 2} AS box")).table(table),
        "'amount', which other files have");
    assertRefused(
        shop.build(PARQUET, schema, whole, shop.parquet("SELECT 1 AS amount")).table(table),
        "'box', which other files have");
    Path enough = shop.parquet("SELECT 4 AS AMOUNT, {'a': 5} AS box");
    assertThat(shop.build(PARQUET, schema, whole, enough).table(table).column("box.a"))
        .containsExactlyInAnyOrder(2, 5);
  }

  @Test
  public void flattenedFieldsMatchInAnyCase() throws Exception {
    String table =
        table("", ",'ingestionConfig':{'complexTypeConfig':{'fieldsToUnnest':['Cart.Items']}}");
    Path file =
        shop.parquet(
            "SELECT {'items': [{'skuid': 1}, {'skuid': 2}]} AS cart, NULL::STRUCT(a INT) AS none");
    Workshop.Build build =
        shop.build(PARQUET, schema("Cart.Items.skuId:INT", "none.a:INT"), file).table(table);
    assertThat(build.column("Cart.Items.skuId")).containsExactly(1, 2);
    assertThat(build.run().rowsUnnested()).isEqualTo(1);
    assertRefused(shop.build(PARQUET, schema("Cart.Items.sku:INT"), file).table(table), "lacks");
  }
}
