package dev.fixproof.api;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.annotation.Transactional;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.fixproof");

    @Test
    void coreKnowsNoFrameworkEngineOrOtherModule() {
        noClasses()
                .that()
                .resideInAPackage("dev.fixproof.core..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.fixproof.sandbox..",
                        "dev.fixproof.api..",
                        "org.springframework..",
                        "com.github.dockerjava..",
                        "io.fabric8..")
                .check(CLASSES);
    }

    @Test
    void theSandboxKnowsNothingOfTheService() {
        noClasses()
                .that()
                .resideInAPackage("dev.fixproof.sandbox..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.fixproof.api..", "org.springframework..")
                .check(CLASSES);
    }

    @Test
    void theCliDoesNotDependOnTheService() throws IOException {
        assertThat(Files.readString(Path.of(System.getProperty("fixproof.root"), "cli", "pom.xml")))
                .doesNotContain("<artifactId>fixproof-api<");
    }

    @Test
    void featuresHaveNoCycle() {
        slices().matching("dev.fixproof.api.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void everyTransactionNamesItsTenant() {
        noMethods()
                .should()
                .beAnnotatedWith(Transactional.class)
                .because("Tenancy begins transactions")
                .check(CLASSES);
        noClasses()
                .should()
                .beAnnotatedWith(Transactional.class)
                .because("Tenancy begins transactions")
                .check(CLASSES);
    }
}
