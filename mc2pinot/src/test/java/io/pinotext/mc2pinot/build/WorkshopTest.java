package io.pinotext.mc2pinot.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinotext.mc2pinot.failure.BackfillException;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;

/** Gives a test class a {@link Workshop}. */
public abstract class WorkshopTest {
  protected Workshop shop;

  @BeforeClass
  public void openWorkshop() throws Exception {
    shop = new Workshop();
  }

  @AfterClass(alwaysRun = true)
  public void closeWorkshop() throws Exception {
    shop.close();
  }

  /** Asserts that the build fails over its data, and says all these things. */
  protected static void assertRefused(Workshop.Build build, String... mentions) {
    assertThatThrownBy(build::run)
        .isInstanceOfSatisfying(
            BackfillException.class,
            failure -> {
              assertThat(failure.getMessage() + " " + failure.remedy()).contains(mentions);
              assertThat(failure.category()).isEqualTo(BackfillException.Category.DATA);
            });
  }
}
